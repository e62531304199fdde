import { ignore, memoize, within } from '@toolweave/host-io';
import type { Logger } from '@toolweave/tool-catalog';
import type { RawObject } from '@toolweave/tool-catalog/json';
import { raceSignal } from 'race-signal';
import type { Catalog } from '../catalog/compile.ts';
import { Composite } from '../catalog/composite.ts';
import type { ListCache } from '../catalog/list-cache.ts';
import { ListFilters } from '../catalog/list-filters.ts';
import { RunningServers } from '../catalog/running-servers.ts';
import type { Config, ServerEntry } from '../config/schema.ts';
import type { Logins } from '../credentials/authorizer.ts';
import type { LoginKeeper } from '../credentials/caller-accounts.ts';
import { configuredCredentials } from '../credentials/configured.ts';
import { refusePersonalLogins } from '../credentials/personal-logins.ts';
import { RouterError } from '../error.ts';
import { Events } from '../exchange/events.ts';
import type { Client, Context, Request, Requester } from '../exchange/request.ts';
import { requesterOf } from '../exchange/request.ts';
import { type Budget, createBudget } from '../limits/budget.ts';
import { LinkPool } from '../links/pool.ts';
import type { LinkDependencies } from '../links/server-links.ts';
import { CompositeCache, type CompositeLease } from '../tenants/composite-cache.ts';
import { configOfProject, type Projects } from '../tenants/projects.ts';
import { RefusedProbes } from '../tenants/refused-probes.ts';
import type { Tenant, ToolOffer } from '../tenants/tenant.ts';
import { awaitedBy } from './awaited-lists.ts';
import { reportCalls } from './call-report.ts';
import { Chain } from './chain.ts';
import { Clients } from './clients.ts';
import { ConfigFollowers } from './config-followers.ts';
import type { Hooks } from './hooks.ts';
import { withHostTools } from './host-tools.ts';
import { Rounds } from './rounds.ts';
import { route } from './route.ts';
import type { Signer } from './signer.ts';
import type { Surface } from './surface.ts';
import { Tasks } from './tasks.ts';
import type { View } from './view.ts';

interface DispatcherOptions {
  config: Config;
  logger: Logger;
  logins: Logins;
  /** Absent without a `signingKey`, under which callers' logins are stored. */
  loginKeeper: LoginKeeper | undefined;
  signer: Signer;
  surfaceOf(this: void, config: Config, offer: ToolOffer | undefined): Surface;
  projects: Projects | undefined;
  /** Whether there will be one client, whose own links list the servers. */
  singleClient: boolean;
  cache: ListCache | undefined;
}

/** What every frontend of one router shares: its catalogs, its links, and the requests under way. */
export class Dispatcher {
  /** The default config at start-up, which holds the router-wide limits. */
  readonly config: Config;
  readonly logger: Logger;
  readonly signer: Signer;
  readonly loginKeeper: LoginKeeper | undefined;
  readonly budget: Budget;
  readonly defaults: Composite;
  readonly refusedProbes = new RefusedProbes();
  readonly events = new Events();
  readonly clients: Clients;
  readonly configFollowers = new ConfigFollowers();
  readonly #pool: LinkPool;
  readonly #logins: Logins;
  readonly #dependencies: LinkDependencies;
  /** The servers of the default config and of its projects. */
  readonly #servers: RunningServers;
  readonly #tenants: CompositeCache;
  readonly #byProject: CompositeCache;
  readonly projects: Projects | undefined;
  readonly #isSingleClient: boolean;
  readonly #tasks: Tasks;
  readonly #rounds = new Rounds();
  readonly #surfaceOf: DispatcherOptions['surfaceOf'];
  readonly #release = (client: Client) => this.clients.release(client);
  #addHostTools = (surface: Surface) => surface;
  readonly chain: Chain;
  readonly #filters: ListFilters;
  readonly #draining = new AbortController();
  readonly #drained = Promise.withResolvers<void>();
  readonly #started = Promise.withResolvers<void>();
  #phase: 'new' | 'starting' | 'serving' = 'new';
  /** With `singleClient`, the switch from the default config to that of the client's project. */
  #moving: Promise<void> | undefined;
  #openViews = 0;
  #arrivals = 0;

  constructor({
    config,
    logger,
    logins,
    loginKeeper,
    signer,
    surfaceOf,
    projects,
    singleClient,
    cache,
  }: DispatcherOptions) {
    this.signer = signer;
    this.#tasks = new Tasks(signer);
    this.#surfaceOf = (...given) => this.#addHostTools(surfaceOf(...given));
    this.#logins = logins;
    this.loginKeeper = loginKeeper;
    this.config = config;
    this.logger = logger;
    this.#filters = new ListFilters(logger);
    this.#pool = new LinkPool(config.maxChildren);
    this.clients = new Clients(this.#pool, this.events);
    this.budget = createBudget(config, logger);
    this.chain = new Chain(this.budget.requests, this.draining);
    // A tenant's servers never get the host's stored logins.
    this.#dependencies = {
      pool: this.#pool,
      logger,
      budget: this.budget,
      events: this.events,
      credentialsFor: configuredCredentials,
    };
    const credentialsFor = (server: ServerEntry) => configuredCredentials(server, logins, loginKeeper);
    this.#servers = new RunningServers({ ...this.#dependencies, credentialsFor }, cache);
    this.defaults = new Composite(config, this.#servers, this.#filters);
    this.#tenants = new CompositeCache(config.sessionTimeout);
    this.#byProject = new CompositeCache(config.sessionTimeout);
    this.projects = projects;
    this.#isSingleClient = singleClient;
    this.started.catch(ignore);
  }

  /** Settles as the default config's first discovery does. */
  get started(): Promise<void> {
    return this.#started.promise;
  }

  /** Discovers the default config's servers, once. With `singleClient`, that client's own links are used. */
  start(lister?: Requester): Promise<void> {
    if (this.#phase !== 'new') return this.started;
    this.#phase = 'starting';
    this.#servers.lister = lister?.client.id === undefined ? undefined : lister;
    const discovery = this.defaults.configure(this.config, { patient: this.#isSingleClient });
    this.#started.resolve(discovery.then(() => void (this.#phase = 'serving')));
    return this.started;
  }

  /** Whether a client's roots would decide which config it gets. */
  needsProject({ ownConfig, project }: Tenant): boolean {
    return !ownConfig && !project && (this.projects?.areUsed() ?? false);
  }

  /** Aborts when the router starts to shut down. */
  get draining(): AbortSignal {
    return this.#draining.signal;
  }

  get children(): number {
    return this.#pool.children;
  }

  /** The default config's, then each project's, then each tenant's. */
  get composites(): Composite[] {
    return [this.defaults, ...this.#byProject.composites, ...this.#tenants.composites];
  }

  /** Ends a server's links, everywhere or `only` in a project or the default config, and lists it again. Rejects if that fails. */
  async restart(name: string, only?: { project: string | undefined }): Promise<void> {
    this.draining.throwIfAborted();
    const composites = [this.defaults, ...this.#byProject.composites].filter(
      ({ origin }) => !only || origin.project === only.project,
    );
    const found = new Set(composites.flatMap(({ discoveries }) => discoveries.get(name) ?? []));
    if (found.size === 0) throw new RouterError('UNKNOWN_SERVER', `There is no server "${name}"`);
    const restarts = found.values().map(async (discovery) => {
      await discovery.server.links.stop('was restarted');
      await discovery.now('refresh');
      if ('error' in discovery.state) throw discovery.state.error;
    });
    await Promise.all(restarts);
  }

  setHooks({ interceptors = [], listFilters = [], tools = [], onListed, onCall }: Hooks): void {
    this.chain.replace(onCall ? [reportCalls(onCall)] : [], interceptors);
    this.#addHostTools = memoize((surface) => (tools.length > 0 ? withHostTools(surface, tools) : surface));
    this.#filters.hostTools = tools.map(({ definition }) => JSON.stringify(definition)).join();
    this.#filters.replace(listFilters, onListed);
  }

  /** Answers a request of any frontend. `prepare` sees first what it will be routed by, and may refuse it. */
  async dispatch(
    request: Request,
    context: Context,
    tenant: Tenant,
    prepare: (view: View) => Promise<unknown> | void,
  ): Promise<{ result: RawObject; catalog: Catalog }> {
    using view = await this.view(tenant, context, request);
    const preparing = prepare(view);
    if (preparing) await preparing;
    context.signal.throwIfAborted();
    return {
      result: await route(view, this.chain, request, withProfile(context, tenant)),
      catalog: view.catalog,
    };
  }

  /** Opens the view that one request is routed by. The request counts as under way until that is disposed. */
  async view(tenant: Tenant, context: Context, request?: Request): Promise<View & Disposable> {
    const { configId, access, currentAccess, tools } = tenant;
    const { client, signal } = context;
    const profiled = withProfile(context, tenant);
    client.profile = profiled.profile;
    this.draining.throwIfAborted();
    const lease = this.#lease(tenant);
    const composite = lease?.composite ?? this.defaults;
    const arrival = ++this.#arrivals;
    this.#openViews++;
    const dispose = () => {
      lease?.[Symbol.dispose]();
      if (--this.#openViews === 0 && this.draining.aborted) this.#drained.resolve();
    };
    try {
      if (this.#phase !== 'serving') await raceSignal(this.start(requesterOf(context)), signal);
      if (this.#isSingleClient && tenant.project) await raceSignal(this.#moveTo(tenant.project), signal);
      if (lease?.starting) await raceSignal(lease.starting, signal);
      if (client.caller && !tenant.ownConfig) refusePersonalLogins(composite.config, this.#logins);
      const wholeCatalog = await composite.catalogFor(profiled, (known) =>
        awaitedBy(request, known, this.#surfaceOf(composite.config, tools)),
      );
      if (configId) this.configFollowers.observe(configId, composite, arrival);
      return {
        composite,
        access,
        currentAccess,
        catalog: composite.shownTo(client, access, wholeCatalog),
        wholeCatalog,
        surface: this.#surfaceOf(composite.config, tools),
        tasks: this.#tasks,
        rounds: this.#rounds,
        release: this.#release,
        [Symbol.dispose]: dispose,
      };
    } catch (error) {
      dispose();
      throw error;
    }
  }

  /** Refuses new requests, and waits at most `ms` for those under way. */
  async drain(ms: number): Promise<void> {
    this.#draining.abort(new RouterError('CLOSED', 'The router is shutting down'));
    if (this.#openViews > 0) await within(ms, this.#drained.promise);
  }

  async close(): Promise<void> {
    await Promise.all([this.defaults.close(), this.#tenants.close(), this.#byProject.close()]);
  }

  #lease({ ownConfig, project, caller }: Tenant): CompositeLease | undefined {
    if (ownConfig) {
      return this.#tenants.lease(ownConfig.fingerprint, { caller }, () => {
        const { config, fingerprint } = ownConfig;
        const composite = new Composite(config, new RunningServers(this.#dependencies), this.#filters, {
          config: fingerprint,
        });
        return { composite, starting: composite.configure(config) };
      });
    }
    const projects = this.projects;
    if (!project || !projects || this.#isSingleClient) return undefined;
    return this.#byProject.lease(project, { caller }, () => {
      const composite = new Composite(this.defaults.config, this.#servers, this.#filters, { project });
      const opening = configOfProject(projects, project, composite);
      return {
        composite,
        starting: opening.then((config) => composite.configure(config, { patient: true })),
      };
    });
  }

  /** With one client nobody else needs the default config, so its project's takes that one's place. */
  async #moveTo(folder: string): Promise<void> {
    if (!this.projects) return;
    this.#moving ??= configOfProject(this.projects, folder, this.defaults).then((config) =>
      this.defaults.replace(config),
    );
    await this.#moving.catch((error: unknown) => {
      this.#moving = undefined;
      throw error;
    });
  }
}

/** A `toolSource` may be called in another's name, who must not get its own caller's secrets. */
function withProfile(context: Context, { caller, profile }: Tenant): Context {
  return profile && context.client.caller?.id === caller?.id ? { ...context, profile } : context;
}
