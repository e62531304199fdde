import { within } from '@toolweave/host-io';
import type { Config } from '../config/schema.ts';
import { RouterError } from '../error.ts';
import type { Discovery } from './discovery.ts';
import type { CacheEntry } from './list-cache.ts';
import { STRAGGLER_MS } from './listing.ts';
import { isOptional } from './snapshot.ts';

/** How long start-up waits for the first optional server to answer. With `patient`, it waits this long for all. */
export const START_MS = 10_000;

/**
 * Discovers all servers at once. Rejects if a required one fails. Slow optional ones join the catalog later, and it
 * gives the starts of all optional ones.
 */
export async function discoverAll(
  fresh: readonly Discovery[],
  config: Config,
  { isPatient, cacheFor }: { isPatient: boolean; cacheFor: (discovery: Discovery) => CacheEntry | undefined },
): Promise<Promise<void>[]> {
  const { optional = [], required = [] } = Object.groupBy(fresh, ({ server }) =>
    isOptional(config, server.name) ? 'optional' : 'required',
  );
  const starts = optional.map((discovery) => discovery.start(cacheFor(discovery)));
  const patience = isPatient ? within(START_MS, Promise.all(starts)) : undefined;
  await Promise.all(required.map(discoverRequired));
  await (patience ?? waitForStragglers(starts, () => fresh.some(({ state }) => state.listing)));
  return starts;
}

/** Rejects if a required server cannot be reached, or its tools cannot be listed. */
async function discoverRequired(discovery: Discovery): Promise<void> {
  await discovery.start();
  const { state } = discovery;
  if (!('error' in state) || state.listing?.tools.items.length) return;
  const remedy = 'To start without it, set "optional: true" on it, or "onComponentFailure: skip".';
  throw new RouterError(state.error.code, `${state.error.message}\n${remedy}`, { cause: state.error });
}

/** Waits for optional servers for as long as they keep answering. The rest join later. */
async function waitForStragglers(starts: readonly Promise<void>[], hasAnswer: () => boolean): Promise<void> {
  const pending = new Set<Promise<unknown>>();
  for (const start of starts) {
    const run: Promise<unknown> = start.then(() => pending.delete(run));
    pending.add(run);
  }
  while (pending.size > 0) {
    if (!(await within(hasAnswer() ? STRAGGLER_MS : START_MS, Promise.race(pending)))) return;
  }
}
