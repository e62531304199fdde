import { within } from '@toolweave/host-io';
import type { Composite } from './catalog/composite.ts';
import { LIST_KEYS, type ListKey } from './catalog/listing.ts';
import { isOptional } from './catalog/snapshot.ts';
import type { ClientKind } from './dispatch/clients.ts';
import type { Dispatcher } from './dispatch/dispatcher.ts';
import type { RouterErrorCode } from './error.ts';
import type { LinkStatus, ServerState } from './exchange/events.ts';
import type { EventStore } from './store/event-store.ts';

const PING_MS = 450;

/** The outcome of the readiness checks. A reason is a stable code, never a dependency's own error. */
export interface Health {
  status: 'ok' | 'degraded' | 'unavailable';
  checks: Record<string, Check>;
}

interface Check {
  status: 'ok' | 'degraded' | 'error';
  reason?: string;
  /** For `servers`: the code of the error. */
  code?: RouterErrorCode;
}

/** One server, with how many features of its own are exposed. */
export interface ComponentStatus extends ServerState {
  /** Its latest failure, also once it has recovered. `time` is in ISO 8601. */
  lastError?: { code: RouterErrorCode; message: string; time: string };
  /** The lists that it could not give, whose last good entries are served. */
  failedLists?: ListKey[];
  /** Present if each caller gets a list of their own. The counts are then zero. */
  isListedPerCaller?: boolean;
  tools: number;
  prompts: number;
  resources: number;
  resourceTemplates: number;
}

/** What a router is doing now, as plain data. */
export interface Inspection {
  /** The default config's, then those of projects and tenants. */
  servers: (ComponentStatus & { links: LinkStatus[] })[];
  /** `name` is what a stateless client calls itself, and `program` is from its `clientInfo`. */
  clients: { id?: string; kind: ClientKind; caller?: string; name?: string; program?: string }[];
  /** How many child processes run, and how many HTTP sessions are open. */
  counts: { children: number; sessions: number };
}

export function inspect({ composites, clients }: Dispatcher, counts: Inspection['counts']): Inspection {
  return {
    servers: composites.flatMap((composite) =>
      statusesOf(composite).map((status) => {
        const links = composite.discoveries.get(status.name)?.server.links.inspect() ?? [];
        return { ...status, links };
      }),
    ),
    clients: Array.from(clients.kinds, ([{ id, caller, name, program }, kind]) => ({
      id,
      kind,
      caller: caller?.id,
      name,
      program,
    })),
    counts,
  };
}

export async function checkHealth(dispatcher: Dispatcher, store: EventStore): Promise<Health> {
  if (dispatcher.draining.aborted) {
    return { status: 'unavailable', checks: { lifecycle: { status: 'error', reason: 'server_closed' } } };
  }
  const ping = store.ping().then(
    () => true,
    () => false,
  );
  const hasStorage = await within(PING_MS, ping);
  const checks: Health['checks'] = {
    lifecycle: { status: 'ok' },
    catalog: checkCatalog(dispatcher.defaults),
    servers: checkServers(dispatcher.defaults),
    // Without a store only resumption is lost, which is no reason for a balancer to turn calls away.
    storage: hasStorage ? { status: 'ok' } : { status: 'degraded', reason: 'storage_unavailable' },
  };
  const has = (status: Check['status']) => Object.values(checks).some((check) => check.status === status);
  return { status: has('error') ? 'unavailable' : has('degraded') ? 'degraded' : 'ok', checks };
}

function checkCatalog(composite: Composite): Check {
  const { config, discoveries, conflicts } = composite;
  const isCurrent = discoveries
    .values()
    .every(({ state }) => state.status === 'ready' || state.status === 'per-caller');
  if (isCurrent && conflicts.size === 0) return { status: 'ok' };
  const { stale, toolSearch } = composite.current();
  const isOut =
    toolSearch && stale.size === discoveries.size && [...stale].some((name) => !isOptional(config, name));
  return isOut
    ? { status: 'error', reason: 'catalog_unavailable' }
    : { status: 'degraded', reason: 'refresh_failed' };
}

/** Anybody may probe, so this names no server and quotes none. */
function checkServers(composite: Composite): Check {
  const discoveries = [...composite.discoveries.values()];
  const [failure] = discoveries.flatMap((discovery) => composite.stateOf(discovery).error ?? []);
  if (failure) return { status: 'degraded', reason: 'server_failed', code: failure.code };
  const [ofList] = discoveries.flatMap(({ state }) => Object.values(state.listing?.failures ?? {}));
  if (ofList) return { status: 'degraded', reason: 'list_failed', code: ofList.code };
  const isStarting = discoveries.some(({ state }) => state.status === 'starting');
  return isStarting ? { status: 'degraded', reason: 'server_starting' } : { status: 'ok' };
}

export function statusesOf(composite: Composite): ComponentStatus[] {
  if (composite.discoveries.size === 0) return [];
  const { tools, prompts, resources } = composite.current();
  const counter = (sources: string[]) => {
    const groups = Map.groupBy(sources, (source) => source);
    return (name: string) => groups.get(name)?.length ?? 0;
  };
  const toolsOf = counter([...tools.values()].map(({ id }) => id.source));
  const promptsOf = counter(prompts.entries.map(({ id }) => id.source));
  const resourcesOf = counter(resources.resources.map(({ source }) => source));
  const templatesOf = counter(resources.templates.map(({ source }) => source));

  return [...composite.discoveries].map(([name, discovery]) => {
    const { state, server } = discovery;
    const { lastError, mask } = server.links;
    const failedLists = LIST_KEYS.filter((key) => state.listing?.failures[key]);
    return {
      ...composite.stateOf(discovery),
      ...(lastError && {
        lastError: {
          code: lastError.code,
          message: mask(lastError.message),
          time: lastError.time.toISOString(),
        },
      }),
      ...(failedLists.length > 0 && { failedLists }),
      ...(state.status === 'per-caller' && { isListedPerCaller: true }),
      tools: toolsOf(name),
      prompts: promptsOf(name),
      resources: resourcesOf(name),
      resourceTemplates: templatesOf(name),
    };
  });
}
