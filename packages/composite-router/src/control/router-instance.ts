import { onAbort } from '@toolweave/host-io';
import { RawJson } from '@toolweave/tool-catalog';
import { RawObject } from '@toolweave/tool-catalog/json';
import { raceSignal } from 'race-signal';
import type { ListedServer } from '../catalog/list-filters.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import type { Route } from '../dispatch/resolve.ts';
import { route } from '../dispatch/route.ts';
import { messageOf, RouterError } from '../error.ts';
import type { Client, Context } from '../exchange/request.ts';
import { ROUTER_CLIENT } from '../exchange/router-client.ts';
import { callParams, contextFor } from '../frontend/tool-source.ts';
import type { ServerLinks } from '../links/server-links.ts';
import { directSurface } from '../surfaces/direct.ts';
import { newClient } from '../tenants/client.ts';
import { Activity } from './activity.ts';
import { type Mask, maskShapes } from './call-text.ts';
import type { Change, Instance } from './instance.ts';
import type { ClientInfo, Methods, ServerFacts, ServerId } from './protocol.ts';
import { listedBy, projectOf, serversOf, toolsOf } from './router-servers.ts';

/** What only the router's host knows. */
export interface RouterInstanceOptions extends Pick<Instance, 'describe'> {
  /** The servers that are switched off. */
  offServers?(): readonly ServerId[];
  /** What `reviewPins` makes of these lists. */
  heldChanges?(listed: readonly ListedServer[]): Promise<Change[]>;
}

/** A router as an `Instance`. Give it to `createRouter` as `control`, and it records from the first server's start. */
export class RouterInstance implements Instance {
  readonly activity = new Activity();
  readonly #host: RouterInstanceOptions;
  /** Each connection's trials are one client, with links of its own. */
  readonly #trialClients = new WeakMap<AbortSignal, Client>();
  #dispatcher: Dispatcher | undefined;

  constructor(host: RouterInstanceOptions) {
    this.#host = host;
  }

  /** Only `createRouter` calls this. */
  attach(dispatcher: Dispatcher): void {
    const { activity } = this;
    this.#dispatcher = dispatcher;
    dispatcher.chain.onRun = (...call) => this.#record(dispatcher, ...call);
    dispatcher.events
      .on('stderr', ({ server, line }) => activity.stderr({ server }, line))
      .on('server', () => activity.changed('status', 'tools', 'approvals'))
      .on('clients', () => activity.changed('status'))
      .on('linkOpened', () => activity.changed('status'))
      .on('linkClosed', () => activity.changed('status'));
    const catalogChanged = () => activity.changed('status', 'tools', 'approvals');
    dispatcher.defaults.watchers.add({ client: ROUTER_CLIENT, catalogChanged });
  }

  describe(): ReturnType<Instance['describe']> {
    return this.#host.describe();
  }

  clients(): ClientInfo[] {
    return Array.from(this.#dispatcher?.clients.kinds ?? [], ([{ id, caller, name, program }, kind]) => ({
      id,
      kind,
      caller: caller?.id,
      name,
      program,
    }));
  }

  servers(): ServerFacts[] {
    const served = this.#dispatcher ? serversOf(this.#dispatcher) : [];
    const off = this.#host.offServers?.() ?? [];
    return [...served, ...off.map((id): ServerFacts => ({ ...id, state: 'off', pids: [], tools: 0 }))];
  }

  tools(): ReturnType<typeof toolsOf> {
    return this.#dispatcher ? toolsOf(this.#dispatcher) : [];
  }

  async heldChanges(): Promise<Change[]> {
    return (this.#dispatcher && (await this.#host.heldChanges?.(listedBy(this.#dispatcher)))) ?? [];
  }

  async restart({ server, project, everywhere }: Methods['restart']['params']): Promise<void> {
    const dispatcher = await this.#started();
    await dispatcher.restart(server, everywhere ? undefined : { project }).catch((error: unknown) => {
      const masks = dispatcher.composites.flatMap(
        (one) => one.discoveries.get(server)?.server.links.mask ?? [],
      );
      throw new Error(masks.reduce((message, mask) => mask(message), messageOf(error)));
    });
  }

  async call(
    { name, args, project }: Methods['call']['params'],
    { signal, session }: { signal: AbortSignal; session: AbortSignal },
  ): Promise<string> {
    const dispatcher = await raceSignal(this.#started(), signal);
    // A trial must not be a way to start the servers of any folder.
    if (project !== undefined && !dispatcher.composites.some(({ origin }) => origin.project === project))
      throw new RouterError('UNKNOWN_SERVER', `No client works in ${project} now`);
    const request = { method: 'tools/call', params: callParams(name, RawJson.fromText(args), {}) };
    const client = this.#clientFor(dispatcher, session);
    const context = contextFor({ client, era: 'modern', capabilities: RawObject.empty }, signal, {});
    using view = await dispatcher.view({ project }, context, request);
    // A person picks the tool by its name, whichever surface the models get.
    return String(await route({ ...view, surface: directSurface }, dispatcher.chain, request, context));
  }

  /** Waiting keeps a trial from becoming the client that a stdio router lists its servers over. */
  async #started(): Promise<Dispatcher> {
    if (!this.#dispatcher) throw new RouterError('CATALOG_UNAVAILABLE', 'It is still starting. Try again');
    await this.#dispatcher.started;
    return this.#dispatcher;
  }

  #clientFor(dispatcher: Dispatcher, session: AbortSignal): Client {
    const known = this.#trialClients.get(session);
    if (known) return known;
    const client = dispatcher.clients.connect({ ...newClient({}), name: 'console' }, 'source');
    this.#trialClients.set(session, client);
    onAbort(session, () => void dispatcher.clients.release(client));
    return client;
  }

  #record(dispatcher: Dispatcher, called: Route, context: Context, result: Promise<RawObject>): void {
    const composite = called.view?.composite;
    if (composite?.origin.config) return;
    const { name, target } = called.describe();
    const { client, signal } = context;
    const server = target?.source;
    const links = target && (composite ?? dispatcher.defaults).discoveries.get(target.source)?.server.links;
    const call = {
      method: called.method,
      name,
      server,
      project: composite && target && projectOf(dispatcher, composite, target.source),
      tool: target?.name,
      caller: client.caller?.id,
      client: client.name ?? client.program,
      signal,
      mask: links ? maskFor(links, context) : maskShapes,
      args: () => called.params.entries().find(([key]) => key === 'arguments')?.[1] ?? '{}',
    };
    this.activity.calls.add(call, result);
  }
}

/** Hides the server's secrets, and those that this caller has for it. */
function maskFor(links: ServerLinks, context: Context): Mask {
  if (!links.credentials.arePersonal) return links.mask;
  return (text) => {
    try {
      return links.credentialFor(context).mask(text);
    } catch {
      // The caller has none.
      return links.mask(text);
    }
  };
}
