import { randomUUID } from 'node:crypto';
import { ignore } from '@toolweave/host-io';
import { RawObject } from '@toolweave/tool-catalog/json';
import type { Dispatcher } from '../../dispatch/dispatcher.ts';
import { type Kept, KeptMap } from '../../limits/kept-map.ts';
import { headerOf } from '../../protocol/headers.ts';
import { formatResponse, type RequestMessage } from '../../protocol/message.ts';
import { RpcError } from '../../protocol/rpc-error.ts';
import { LEGACY_VERSIONS } from '../../protocol/vocabulary.ts';
import type { HeldRecord } from '../../sessions/held-record.ts';
import { belongsTo, type SessionRecord } from '../../sessions/record.ts';
import type { SessionStore } from '../../sessions/session-store.ts';
import type { Tenant } from '../../tenants/tenant.ts';
import { addressOf, type Exchange, MISDIRECTED, REPLICA_HEADER } from './forwarder.ts';
import { HttpSession } from './http-session.ts';
import { Locator, unknownSession } from './locator.ts';
import { HttpError, type HttpRequest, type HttpResponse, sendJson } from './messages.ts';
import type { Stores } from './stores.ts';

/** Most clients exit without ending their session, and one that only lost its stream opens it again at once. */
const RECONNECT_MS = 10_000;

export interface SessionsOptions {
  readonly dispatcher: Dispatcher;
  readonly stores: Stores;
  readonly store: SessionStore;
  /** Where other replicas reach this one, if not at the address that a request came to. */
  readonly address: string | undefined;
}

interface Entry {
  readonly session: HttpSession;
  readonly owner: Omit<SessionRecord, 'state'>;
  readonly held: HeldRecord;
  usedAt: number;
  /** Whether it leaves this process to go on in another. */
  isHandedOver?: boolean;
  /** Runs from when the client cut its GET stream, until its next request. */
  absence?: NodeJS.Timeout | undefined;
}

/** The legacy HTTP sessions that this process serves. One expires when its client has stayed away too long. */
export class Sessions {
  readonly #options: SessionsOptions;
  readonly #dispatcher: Dispatcher;
  readonly #store: SessionStore;
  readonly #kept: KeptMap<Entry>;
  readonly #locator: Locator;
  #refresh: NodeJS.Timeout | undefined;

  constructor(options: SessionsOptions) {
    const { dispatcher, store } = options;
    this.#options = options;
    this.#dispatcher = dispatcher;
    this.#store = store;
    const { maxSessions: limit, sessionTimeout: idleMs } = dispatcher.config;
    this.#kept = new KeptMap({
      limit,
      refusal: () => new HttpError(503, `The limit of ${limit} sessions (maxSessions) is reached`),
      idleMs,
      end: (entry) => this.#close(entry),
    });
    this.#locator = new Locator({
      store,
      logger: dispatcher.logger,
      draining: dispatcher.draining,
      isHere: (id) => this.#kept.entries.has(id),
      takeUp: (...claimed) => this.#takeUp(...claimed),
    });
  }

  get size(): number {
    return this.#kept.entries.size;
  }

  /** The id of a session's client, which unlike the session's own id is no secret. */
  clientIdOf(id: string): string {
    return this.#kept.entries.get(id)?.value.held.keys.id ?? id;
  }

  /** Answers `initialize`. The session is kept only if that succeeds. */
  async open(
    hello: RequestMessage,
    request: HttpRequest,
    response: HttpResponse,
    tenant: Tenant,
  ): Promise<void> {
    const id = randomUUID();
    const entry = this.#add(id, hello.params, tenant, request, true);
    const { session, held } = entry.value;
    this.#attend(entry, response);
    try {
      using _work = session.work();
      await session.start(tenant);
      const outcome = await session.session.handle(hello, {
        tenant,
        headers: request.headers,
        send: () => false,
      });
      if (!outcome || outcome instanceof RpcError) throw outcome;
      await this.#store.settle(held.save());
      sendJson(response, 200, formatResponse(hello.id, outcome), { 'mcp-session-id': id });
    } catch (error) {
      await this.#kept.drop(entry);
      throw error;
    }
  }

  /**
   * The session that a request names, which counts as in use until the response closes. Gives nothing if another
   * replica has answered the request. `hasRequests` says that it would start work.
   */
  async find(exchange: Exchange, tenant: Tenant, hasRequests = false): Promise<HttpSession | undefined> {
    const { request, response } = exchange;
    const { headers } = request;
    const id = headerOf(headers, 'mcp-session-id');
    if (id === undefined)
      throw new HttpError(400, 'The Mcp-Session-Id header is missing. Send "initialize" first');
    const { catchingUp } = this.#store.lease;
    if (catchingUp) await catchingUp;

    const meantFor = headerOf(headers, REPLICA_HEADER);
    if (meantFor !== undefined) this.#refuseMisdirected(id, meantFor, hasRequests);
    else if (!this.#kept.entries.has(id) && !(await this.#locator.bringHere(id, tenant, exchange)))
      return undefined;

    const entry = this.#kept.entries.get(id);
    if (!entry) this.#dispatcher.draining.throwIfAborted();
    if (!entry || !belongsTo(entry.value.owner, tenant)) throw unknownSession();
    const version = headerOf(headers, 'mcp-protocol-version');
    if (version !== undefined && !LEGACY_VERSIONS.includes(version)) {
      throw new HttpError(
        400,
        `A session's MCP-Protocol-Version must be one of ${LEGACY_VERSIONS.join(', ')}`,
      );
    }
    this.#attend(entry, response);
    if (request.method === 'GET')
      response.once('close', () => response.writableEnded || this.#expectBack(entry));
    return entry.value.session;
  }

  /**
   * Starts a shutdown. Each session is let go as soon as no request of it is running, so that its successor finds
   * every result stored. Waits at most `ms` for the calls that pass through here to other replicas.
   */
  drain(ms: number): Promise<void> {
    // On SQLite the successor may have the same address, and only a lease tells it that we are still at work.
    if (this.size > 0 && ms > 0) void this.#store.lease.start();
    for (const entry of this.#kept.entries.values())
      void entry.value.session.idle().then(() => this.#handOver(entry));
    return this.#locator.forwarder.drain(ms);
  }

  async close(): Promise<void> {
    clearInterval(this.#refresh);
    for (const entry of this.#kept.entries.values()) void this.#handOver(entry);
    await Promise.all([this.#kept.close(), this.#locator.forwarder.close()]);
    await this.#store.close();
  }

  /** A request is passed on only once. The replica that sent it looks the session up again. */
  #refuseMisdirected(id: string, meantFor: string, hasRequests: boolean): void {
    const isHere = this.#kept.entries.has(id);
    if (!isHere && this.#store.hasEnded(this.#store.keysOf(id))) throw unknownSession();
    if (!isHere || meantFor !== this.#store.replica || (hasRequests && this.#dispatcher.draining.aborted))
      throw new HttpError(MISDIRECTED, 'This replica does not serve the session');
  }

  #add(id: string, hello: RawObject, tenant: Tenant, request: HttpRequest, isNew: boolean): Kept<Entry> {
    const { stores, address = addressOf(request) } = this.#options;
    const keys = this.#store.keysOf(id);
    const owner = { caller: tenant.caller, configId: tenant.configId, address };
    const drop = () => this.#kept.drop(entry);
    const session = new HttpSession(this.#dispatcher, stores, hello, tenant, {
      keys,
      end: drop,
      onChange: () => void entry.value.held.save(),
    });
    const source = { record: () => ({ ...owner, state: session.state() }), onTaken: () => void drop() };
    // Where callers are not told apart, a script that opens sessions is known by the name that it declares.
    const name = tenant.client ?? session.session.client.program ?? '';
    const entry: Kept<Entry> = this.#kept.add(id, { caller: tenant.caller, name }, () => ({
      session,
      owner,
      held: this.#store.hold(keys, source, isNew),
      usedAt: Date.now(),
    }));
    this.#dispatcher.clients.connect(session.session.client, 'session');
    this.#refresh ??= setInterval(() => this.#refreshRecords(), this.#store.refreshMs).unref();
    return entry;
  }

  async #takeUp(id: string, record: SessionRecord, tenant: Tenant, request: HttpRequest): Promise<void> {
    try {
      this.#dispatcher.draining.throwIfAborted();
      if (!record.state) throw unknownSession();
      const hello = RawObject.from(record.state.hello) ?? RawObject.empty;
      const { session, held } = this.#add(id, hello, tenant, request, false).value;
      session.restore(record.state);
      // The other replicas need the new address.
      void held.save();
    } catch (error) {
      // Another replica may have room for it.
      const source = { record: () => record, onTaken: ignore };
      await this.#store.hold(this.#store.keysOf(id), source, false).release(record, this.#store.keepMs);
      throw error;
    }
  }

  #handOver(entry: Kept<Entry>): Promise<void> {
    if (this.#kept.entries.get(entry.key) === entry) entry.value.isHandedOver = true;
    if (entry.isBusy) entry.value.usedAt = Date.now();
    return this.#kept.drop(entry);
  }

  async #close({ session, owner, held, usedAt, isHandedOver, absence }: Entry): Promise<void> {
    clearTimeout(absence);
    if (held.phase.is === 'taken') return session.leave();
    if (!isHandedOver) {
      await Promise.all([this.#store.settle(held.end()), session.end()]);
      return;
    }
    const state = session.finalState();
    await session.leave();
    const keepMs = usedAt + this.#dispatcher.config.sessionTimeout - Date.now();
    await this.#store.settle(held.release({ ...owner, state }, keepMs));
  }

  #refreshRecords(): void {
    const since = Date.now() - 2 * this.#store.refreshMs;
    const used = this.#kept.entries.values().filter(({ isBusy, value }) => isBusy || value.usedAt > since);
    this.#store.refresh(used.map(({ value }) => value.held.keys.id).toArray()).catch(ignore);
  }

  #attend(entry: Kept<Entry>, response: HttpResponse): void {
    if (response.destroyed) return;
    clearTimeout(entry.value.absence);
    const done = this.#kept.use(entry);
    response.on('close', () => {
      entry.value.usedAt = Date.now();
      done();
    });
  }

  /**
   * Stops the servers of a client that closed its stream and stays away, freeing their locks and transactions. The
   * session stays.
   */
  #expectBack(kept: Kept<Entry>): void {
    const entry = kept.value;
    const reason = 'was stopped, as this client had closed its stream and seemed to have exited';
    const evict = () => {
      if (kept.isBusy) return;
      const { session } = entry.session;
      session.suspend();
      // Calls that it left running keep their links until they end.
      if (!this.#dispatcher.clients.evict(session.client, reason)) entry.absence?.refresh();
    };
    clearTimeout(entry.absence);
    if (this.#kept.entries.has(kept.key)) entry.absence = setTimeout(evict, RECONNECT_MS).unref();
  }
}
