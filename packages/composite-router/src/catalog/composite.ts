import { createQueue } from '@toolweave/host-io';
import type { Caller } from '@toolweave/tool-catalog';
import { raceSignal } from 'race-signal';
import type { Config } from '../config/schema.ts';
import { RouterError } from '../error.ts';
import type { ServerState } from '../exchange/events.ts';
import type { Client, Context } from '../exchange/request.ts';
import { connectionOf } from '../links/connection.ts';
import { type Access, limitTo } from './access.ts';
import type { Catalog } from './compile.ts';
import type { Discovery, DiscoveryState } from './discovery.ts';
import type { ListFilters } from './list-filters.ts';
import { listForCaller, type PersonalServer } from './list-for-caller.ts';
import type { Listing } from './listing.ts';
import { logDiscovery, logSnapshot } from './log.ts';
import type { AwaitedLists } from './relisting.ts';
import type { RunningServers, ServerUser } from './running-servers.ts';
import { type Origin, ServerStates } from './server-states.ts';
import { type CatalogSnapshot, firstSnapshot, isOptional, nextSnapshot } from './snapshot.ts';
import { discoverAll } from './start-up.ts';

/** Changes within this time, or within one refresh, are compiled together, since each compiles everything. */
const GATHER_MS = 25;

export interface Watcher {
  readonly client: Client;
  catalogChanged(): void;
}

/** The servers of one config, and their catalog as it changes. */
export class Composite implements ServerUser {
  config: Config;
  discoveries: ReadonlyMap<string, Discovery> = new Map();
  readonly watchers = new Set<Watcher>();
  readonly origin: Origin;
  readonly #states: ServerStates;
  readonly #servers: RunningServers;
  readonly #filters: ListFilters;
  /** Every server in use: the current ones, those that a new config is starting, and old ones with calls to finish. */
  readonly #running = new Set<Discovery>();
  /** The servers that have announced a change, and may not have been listed again yet. */
  readonly #refreshing = new Set<Discovery>();
  readonly #closing = new AbortController();
  /** Present while `configure` with `patient` still waits for the first lists of optional servers. */
  #firstLists: Promise<unknown> | undefined;
  readonly #inTurn = createQueue();
  /** There is none until the first `configure` ends. */
  #snapshot: CatalogSnapshot | undefined;
  /** Set while a server's listing has changed and the snapshot has yet to be compiled again. */
  #gathering: NodeJS.Timeout | undefined;
  /** The current servers whose credentials may differ by caller. */
  #personal: PersonalServer[] = [];

  readonly #announce = () => {
    if (this.#snapshot && !this.origin.config) this.#filters.report(this.#snapshot.catalog, this.discoveries);
    for (const watcher of this.watchers) watcher.catalogChanged();
  };

  constructor(config: Config, servers: RunningServers, filters: ListFilters, origin: Origin = {}) {
    this.origin = origin;
    this.config = config;
    this.#filters = filters;
    filters.listeners.add(this.#announce);
    this.#servers = servers;
    this.#states = new ServerStates(origin, servers.events);
  }

  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  /**
   * Moves to a config once its new servers are discovered. If that fails, all stays as it was. With
   * `patient`, lists wait for optional servers too, since a client that is already there may list only once.
   */
  configure(config: Config, { patient = false } = {}): Promise<void> {
    return this.#inTurn(() => this.#configure(config, patient));
  }

  /** Like `configure` with `patient`, but each changed server is stopped before its replacement starts. */
  replace(config: Config): Promise<void> {
    return this.#inTurn(async () => {
      const running = new Set(this.discoveries.values().map(({ server }) => server.connection));
      const servers = config.servers.filter((server) => running.has(connectionOf(server)));
      await this.#configure({ ...config, servers }, false);
      const ended = [...this.#running].filter((discovery) => !this.#isCurrent(discovery));
      await Promise.all(ended.map((discovery) => this.#dismiss(discovery, 'now')));
      await this.#configure(config, true);
    });
  }

  /** This router, and the Toolweaves among its servers and behind them. */
  get routers(): string[] {
    const behind = this.discoveries.values().flatMap(({ state }) => state.listing?.routers ?? []);
    return [this.#servers.routerId, ...behind];
  }

  get keepsClientState(): boolean {
    return this.discoveries.values().some(({ server }) => server.links.keepsClientState);
  }

  /** The servers whose latest listing is not served, since its names collide with another's. */
  get conflicts(): CatalogSnapshot['conflicts'] {
    this.#catchUp();
    return this.#snapshot?.conflicts ?? new Map();
  }

  /** The catalog for a client's request. It first waits for any listing under way that could change the answer. */
  async catalogFor(
    context: Context,
    needIn: (catalog: Catalog) => AwaitedLists | undefined,
  ): Promise<Catalog> {
    const { client, signal } = context;
    if (this.#personal.length > 0) {
      const listed = listForCaller(this.#personal, context, () => needIn(this.current(client)));
      await raceSignal(listed, signal);
    }
    const awaited = [...this.#awaited(), ...this.#servers.clientListings.awaitedBy(client)];
    if (awaited.length === 0 && !this.#firstLists) return this.current(client);

    const need = needIn(this.current(client));
    if (!need || need.isOnlyCallers) return this.current(client);
    const waits: unknown[] = awaited
      .filter(({ server }) => need.server === undefined || need.server === server.name)
      .map(({ relisting }) => relisting.waitFor(need.how));
    if (need.server === undefined) waits.push(this.#firstLists);
    await raceSignal(Promise.all(waits), signal);
    return this.current(client);
  }

  current(client?: Client): Catalog {
    this.#catchUp();
    if (!this.#snapshot)
      throw new RouterError('CATALOG_UNAVAILABLE', 'CATALOG_UNAVAILABLE: discovery has not ended');
    const ofCaller: [string, Listing][] = [];
    for (const [{ server }, listings] of this.#personal) {
      const listing = client && listings.of(client);
      if (listing) ofCaller.push([server.name, listing]);
    }
    const { clientListings, logger } = this.#servers;
    return clientListings.catalogFor(client, this, this.#snapshot.catalog, ofCaller, logger);
  }

  /** What a client is shown of a catalog: what its access allows, less what the host's filters hide. */
  shownTo(client: Client, access: Access | undefined, catalog = this.current(client)): Catalog {
    return this.#filters.apply(limitTo(access, catalog), client.caller);
  }

  /** Whether the host's filters hide a tool as it is listed by now. */
  hides(client: Client, name: string): boolean {
    if (this.#filters.areNone) return false;
    const catalog = this.current(client);
    return catalog.tools.has(name) && !this.#filters.apply(catalog, client.caller).tools.has(name);
  }

  /** What changes whenever a list that the client would get does. */
  digestsFor(client: Client, access: Access | undefined): Catalog['digests'] {
    const { digests } = this.shownTo(client, access);
    const { alwaysList, codeMode, scriptLimits } = this.config;
    // The description of `run_script` states its limits.
    const added =
      this.#filters.hostTools + alwaysList.join() + (codeMode ? JSON.stringify(scriptLimits) : '');
    return added ? { ...digests, tools: digests.tools + added } : digests;
  }

  /** Discovers every server again. Rejects if a required one fails, or the result is no catalog. */
  async refresh(): Promise<void> {
    await Promise.all(
      this.discoveries.values().map((discovery) => {
        const run = discovery.now('refresh');
        this.refreshing(discovery);
        return run;
      }),
    );
    const [conflict] = this.conflicts.values();
    for (const [name, { state }] of this.discoveries) {
      if ('error' in state && !isOptional(this.config, name)) throw state.error;
    }
    if (conflict) throw conflict;
  }

  async close(): Promise<void> {
    this.#closing.abort(new RouterError('CLOSED', 'The router is shutting down'));
    this.#filters.listeners.delete(this.#announce);
    clearTimeout(this.#gathering);
    this.#states.announceRemoved(new Map());
    await Promise.all([...this.#running].map((discovery) => this.#dismiss(discovery, 'now')));
  }

  stateOf(discovery: Discovery): ServerState {
    return this.#states.of(discovery, this.#snapshot);
  }

  reportState(discovery: Discovery): void {
    if (this.#isCurrent(discovery) && !this.closed.aborted) this.#states.announce(this.stateOf(discovery));
  }

  settled(discovery: Discovery, before: DiscoveryState): void {
    if (!this.#isCurrent(discovery)) return;
    logDiscovery(discovery, this.#servers.logger, { isServing: true });
    this.reportState(discovery);
    const { state } = discovery;
    if (state.listing?.digest === before.listing?.digest && state.status === before.status) return;
    this.#gathering ??= setTimeout(() => void this.#catchUpAfterRefreshes(), GATHER_MS).unref();
  }

  refreshing(discovery: Discovery): void {
    this.#refreshing.add(discovery);
  }

  clientListChanged(client: Client): void {
    for (const watcher of this.watchers) if (watcher.client === client) watcher.catalogChanged();
  }

  callerListChanged({ server }: Discovery, caller: Caller | undefined, listed: Listing | undefined): void {
    if (listed && !this.origin.config) this.#filters.reportOfCaller(server.name, listed);
    for (const watcher of this.watchers)
      if (watcher.client.caller?.id === caller?.id) watcher.catalogChanged();
  }

  async #configure(config: Config, isPatient: boolean): Promise<void> {
    this.closed.throwIfAborted();
    const next = new Map(
      config.servers.map((server) => [server.name, this.#servers.acquire(server, config.idleTimeout, this)]),
    );
    const fresh = [...next.values()].filter((discovery) => !this.#isCurrent(discovery));
    for (const discovery of fresh) this.#running.add(discovery);

    let snapshot: CatalogSnapshot;
    try {
      const cacheFor = (discovery: Discovery) => this.#servers.cacheFor(discovery);
      const starts = await discoverAll(fresh, config, { isPatient, cacheFor });
      if (isPatient) this.#holdListsFor(starts);
      const kept = [...next.values()].filter((discovery) => this.#isCurrent(discovery));
      if (this.#isRevisedBy(config)) await Promise.all(kept.map((discovery) => discovery.now('check')));
      this.closed.throwIfAborted();
      snapshot = firstSnapshot(config, next);
    } catch (error) {
      await Promise.all(fresh.map((discovery) => this.#dismiss(discovery, 'now')));
      throw error;
    }

    for (const [name, old] of this.discoveries)
      if (next.get(name) !== old) void this.#dismiss(old, 'when-idle');
    for (const { server } of next.values()) server.links.defaultIdleTimeout = config.idleTimeout;
    for (const discovery of fresh)
      logDiscovery(discovery, this.#servers.logger, { isServing: this.#snapshot !== undefined });
    this.config = config;
    this.discoveries = next;
    this.#personal = [...next.values()].flatMap((discovery) => {
      const listings = this.#servers.callerListings.get(discovery);
      return listings ? [[discovery, listings] as const] : [];
    });
    this.#publish(snapshot);
  }

  #holdListsFor(starts: readonly Promise<void>[]): void {
    const firstLists = Promise.all(starts).then(() => {
      if (this.#firstLists === firstLists) this.#firstLists = undefined;
    });
    this.#firstLists = firstLists;
  }

  /** Whether a server has a new `discoveryRevision`, which has every server listed again. */
  #isRevisedBy({ servers }: Config): boolean {
    return servers.some(({ name, discoveryRevision }) => {
      const before = this.discoveries.get(name)?.server.config;
      return before !== undefined && before.discoveryRevision !== discoveryRevision;
    });
  }

  async #dismiss(discovery: Discovery, when: 'now' | 'when-idle'): Promise<void> {
    await this.#servers.release(discovery, this, when);
    if (this.#isCurrent(discovery)) return;
    this.#running.delete(discovery);
    this.#refreshing.delete(discovery);
  }

  #isCurrent(discovery: Discovery): boolean {
    return this.discoveries.get(discovery.server.name) === discovery;
  }

  /** Nobody waits for a server whose last listing failed, since it may hang each time. */
  #awaited(): Discovery[] {
    if (this.#refreshing.size === 0) return [];
    for (const discovery of this.#refreshing) {
      if (!discovery.relisting.isAwaited || 'error' in discovery.state) this.#refreshing.delete(discovery);
    }
    return [...this.#refreshing].filter((discovery) => this.#isCurrent(discovery));
  }

  async #catchUpAfterRefreshes(): Promise<void> {
    await Promise.all(this.#awaited().flatMap(({ relisting }) => relisting.waitFor('briefly') ?? []));
    if (!this.closed.aborted) this.#catchUp();
  }

  #catchUp(): void {
    if (this.#gathering && this.#snapshot)
      this.#publish(nextSnapshot(this.config, this.discoveries, this.#snapshot.catalog));
  }

  #publish(snapshot: CatalogSnapshot): void {
    clearTimeout(this.#gathering);
    this.#gathering = undefined;
    logSnapshot(snapshot, this.#snapshot, this.#servers.logger);
    this.#snapshot = snapshot;
    this.#announce();
    this.#states.announceRemoved(this.discoveries);
    for (const discovery of this.discoveries.values()) this.reportState(discovery);
  }
}
