// Whom a link to a server is kept for, and for how long.
import type { ServerEntry } from '../config/schema.ts';
import type { Credential, Credentials } from '../credentials/credentials.ts';
import type { Context, Requester } from '../exchange/request.ts';
import { ROUTER_CLIENT } from '../exchange/router-client.ts';
import type { Connector } from './connector.ts';
import type { LinkKey } from './pool.ts';

/** How long a link is kept that no client is likely to come back to. */
export const SPARE_IDLE_MS = 30_000;
/** How long a shared server's link is kept that has one caller's credentials, where no `idleTimeout` is set. */
const CALLER_IDLE_MS = 30 * 60_000;

/**
 * Whom a link is kept for: the `router`, which lists over it or shares it; one `client`; all requests that pass the
 * same `headers` to a shared session; or one `request` alone.
 */
type Holder = 'router' | 'client' | 'headers' | 'request';

export interface LinkChoice extends LinkKey {
  readonly holder: Holder;
}

/** What the choice depends on. `ServerLinks` describes each member. */
export interface LinkedServer {
  readonly isolation: ServerEntry['isolation'];
  readonly isModern: boolean;
  readonly idleTimeout: number;
  readonly connector: Connector;
  readonly credentials: Credentials;
  readonly lister: Requester;
}

export function chooseLink(
  server: LinkedServer,
  { client, isWatch }: Context,
  { key, passed }: Credential,
): LinkChoice {
  if (server.isolation !== 'shared' && client !== ROUTER_CLIENT) {
    const isKept = client.id !== undefined && (server.isolation === 'caller' || isWatch);
    return { holder: isKept ? 'client' : 'request', client, server, credential: key };
  }
  // A legacy server may bind a session to the headers that opened it, so strangers must not share one.
  return passed && !server.isModern
    ? { holder: 'headers', client: ROUTER_CLIENT, server, credential: JSON.stringify([key, passed]) }
    : { holder: 'router', client: ROUTER_CLIENT, server, credential: key };
}

/** How long the link may be unused before it is closed. */
export function idleMsOf(server: LinkedServer, { holder, credential }: LinkChoice): number {
  const configured = server.idleTimeout || Infinity;
  if (holder === 'request') return 0;
  if (holder === 'client') return configured;
  if (holder === 'router' && credential && credential !== server.credentials.discovery?.key)
    return server.idleTimeout || CALLER_IDLE_MS;
  if (holder === 'router' && !server.connector.startsProcess) return Infinity;
  if (holder === 'router' && server.isolation === 'shared') return configured;
  // No client's end closes a process that only listed the server, or a session for headers that may never recur.
  return Math.min(configured, SPARE_IDLE_MS);
}

/** Whether this is the link that the server is listed over. */
export function isListingLink(server: LinkedServer, { holder, client, credential }: LinkChoice): boolean {
  return (
    holder !== 'request' &&
    credential === (server.credentials.discovery?.key ?? '') &&
    client === server.lister.client
  );
}
