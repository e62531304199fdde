import type { Context } from '../exchange/request.ts';
import type { CallerListings } from './caller-listings.ts';
import type { Discovery } from './discovery.ts';
import type { AwaitedLists } from './relisting.ts';

/** A server whose credentials may differ by caller, with its callers' lists. */
export type PersonalServer = readonly [Discovery, CallerListings];

/** Reads the caller's logins if they are not known yet, and then those of its own lists that the request needs. */
export async function listForCaller(
  servers: readonly PersonalServer[],
  context: Context,
  findNeed: () => AwaitedLists | undefined,
): Promise<void> {
  const { client } = context;
  const { caller } = client;
  const loads = servers.flatMap(
    ([{ server }]) => (caller && server.links.credentials.logins?.load(caller, false)) ?? [],
  );
  if (loads.length > 0) await Promise.all(loads);
  for (const [, listings] of servers) listings.attach(context);

  const need = findNeed();
  if (!need) return;
  const purpose = need.server !== undefined ? 'use' : need.how === 'briefly' ? 'list' : 'find';
  const needed = servers.filter(([{ server }]) => (need.server ?? server.name) === server.name);
  await Promise.all(needed.map(([, listings]) => listings.update(client, purpose)));
}
