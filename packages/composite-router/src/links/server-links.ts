import { setTimeout as pause } from 'node:timers/promises';
import { deadline, onAbort, within } from '@toolweave/host-io';
import type { Logger } from '@toolweave/tool-catalog';
import type { ServerEntry } from '../config/schema.ts';
import type { Credential, Credentials } from '../credentials/credentials.ts';
import { RouterError } from '../error.ts';
import type { Events, LinkStatus } from '../exchange/events.ts';
import type { Client, Context, Requester } from '../exchange/request.ts';
import { requesterOf } from '../exchange/request.ts';
import { ROUTER_CLIENT, ROUTER_REQUESTER } from '../exchange/router-client.ts';
import type { Budget } from '../limits/budget.ts';
import type { Connector } from './connector.ts';
import { connectorFor } from './connectors.ts';
import type { Dialects } from './handshake.ts';
import type { Link } from './link.ts';
import { chooseLink, idleMsOf, isListingLink, type LinkChoice } from './link-choice.ts';
import { type ChangeOrigin, linkOptionsFor } from './link-options.ts';
import { NEW_CREDENTIAL } from './lost-state.ts';
import type { LinkPool } from './pool.ts';
import { Restarts } from './restarts.ts';
import type { Slot } from './slot.ts';

/** How long a new process waits for the one that it takes over from, which may hold a port or a lock. */
const TAKEOVER_MS = 5000;

export interface LinkDependencies {
  readonly pool: LinkPool;
  readonly logger: Logger;
  readonly budget: Budget;
  readonly events: Events;
  credentialsFor(this: void, server: ServerEntry): Credentials;
}

/** The links to one server. It finds or opens the one that serves a request, and remembers the server's dialects. */
export class ServerLinks {
  readonly config: ServerEntry;
  readonly connector: Connector;
  readonly credentials: Credentials;
  /** The config's, but a server that is one object in this process is always shared. */
  readonly isolation: ServerEntry['isolation'];
  /** Hides the server's own secrets. Each link has a mask for its caller's too. */
  readonly mask: (text: string) => string;
  /** Whose link lists the server: the router's own, or that of a router's only client. */
  lister: Requester;
  /** Bounds a handshake or a discovery where the server has no `timeout`. */
  setupMs = 60_000;
  readonly restarts: Restarts;
  /** The latest failure of the server itself, as opposed to one of a call. It stays after the server recovers. */
  lastError: (Pick<RouterError, 'code' | 'message'> & { readonly time: Date }) | undefined;
  onListChanged: ((origin: ChangeOrigin, caller?: string) => void) | undefined;
  /** Hears when `restarts.failure` may have changed. */
  onFailureChanged: (() => void) | undefined;
  /** The config's, for links that open from now on. */
  defaultIdleTimeout: number;
  #closing: 'now' | 'when-idle' | undefined;

  readonly #dependencies: LinkDependencies;
  readonly #slots = new Map<Slot, Client>();
  /** Links that were opened only to list or subscribe, each with the capabilities that it declared to the server. */
  readonly #provisional = new WeakMap<Slot, Requester>();
  readonly #noted = new WeakSet<RouterError>();
  #dialects: Dialects = {};
  #hasOpened = false;

  constructor(
    server: ServerEntry,
    defaultIdleTimeout: number,
    dependencies: LinkDependencies,
    lister = ROUTER_REQUESTER,
  ) {
    this.config = server;
    this.connector = connectorFor(server);
    this.credentials = dependencies.credentialsFor(server);
    this.mask = this.credentials.mask;
    this.defaultIdleTimeout = defaultIdleTimeout;
    this.#dependencies = dependencies;
    this.restarts = new Restarts(server.name, dependencies.logger, (error) => {
      if (error) this.noteError(error);
      this.onFailureChanged?.();
    });
    this.isolation = this.connector.isOneObject ? 'shared' : server.isolation;
    const listsAsClient = this.isolation === 'caller' && !this.credentials.discovery;
    this.lister = listsAsClient ? lister : ROUTER_REQUESTER;
  }

  get name(): string {
    return this.config.name;
  }

  /** Whether a client has a process of this server, beside which another may not be able to start. */
  get hasClientProcess(): boolean {
    const isAnother = (client: Client) => client !== this.lister.client && client !== ROUTER_CLIENT;
    return this.connector.startsProcess === true && this.#slots.values().some(isAnother);
  }

  /** Whether the server is known to speak the modern era. */
  get isModern(): boolean {
    return this.#dialects.best === 'modern';
  }

  /** Zero if none is set. */
  get idleTimeout(): number {
    return this.config.idleTimeout || this.defaultIdleTimeout;
  }

  /** Whether it may keep state for each client, and so needs its clients told apart. */
  get keepsClientState(): boolean {
    const isSession = !this.isModern;
    return (
      this.connector.stateIn === 'caller' || (this.isolation === 'caller' && this.mayKeepState({ isSession }))
    );
  }

  mayKeepState({ isSession }: Pick<Link, 'isSession'>): boolean {
    const { stateIn } = this.connector;
    return stateIn === 'session' ? isSession : stateIn !== 'host';
  }

  inspect(): LinkStatus[] {
    return Array.from(this.#slots, ([slot, client]) => this.#statusOf(slot, client));
  }

  /** A signal that also aborts when the server has had its time. */
  deadline(signal: AbortSignal): ReturnType<typeof deadline> {
    const ms = this.config.timeout || this.setupMs;
    const message = `Server "${this.name}" did not answer within ${ms / 1000} s. Its timeout sets this limit`;
    return deadline(signal, ms, () => new RouterError('TIMEOUT', message));
  }

  noteError(error: RouterError): void {
    if (this.#noted.has(error)) return;
    this.#noted.add(error);
    // The error itself is not kept, since its stack holds on to the link that failed and that link's client.
    this.lastError = { code: error.code, message: error.message, time: new Date() };
  }

  /** For when discovery fails: the server may come back as another version of itself. */
  forgetDialects(): void {
    // Modern HTTP links hold no state, and would never notice by themselves.
    if (this.isModern && this.connector.stateIn === 'session')
      for (const slot of this.#slots.keys()) if (!slot.hasServed) slot.retire();
    this.#dialects = {};
  }

  /** With `when-idle`, the calls under way finish, if need be on a new link. */
  async close(when: 'now' | 'when-idle' = 'now'): Promise<void> {
    if (this.#closing !== 'now') this.#closing = when;
    while (this.#slots.size > 0) {
      const slots = [...this.#slots.keys()];
      for (const slot of slots) slot.retire();
      await Promise.all(slots.map((slot) => (when === 'now' ? slot.close() : slot.closed)));
    }
  }

  /** Ends every link now. Each client that had state behind one is told this reason on its next call. */
  async stop(reason: string): Promise<void> {
    const slots = [...this.#slots.keys()];
    for (const slot of slots) slot.lose(reason);
    this.#dialects = {};
    await Promise.all(slots.map((slot) => slot.close()));
  }

  get isClosing(): boolean {
    return this.#closing !== undefined;
  }

  /** It throws for a caller who has none. */
  credentialFor({ client, headers, profile = client.profile }: Context): Credential {
    const { credentials } = this;
    return (
      (client === ROUTER_CLIENT && credentials.discovery) || credentials.for(client.caller, headers, profile)
    );
  }

  /** The link that serves this context, opened if need be. While closing, only a request under way gets one. */
  slotFor(context: Context, credential: Credential, isCall: boolean, isRetry: boolean): Slot {
    context.signal.throwIfAborted();
    if (this.#closing === 'now' || (this.#closing && !isRetry))
      throw new RouterError('CLOSED', `Server "${this.name}" was shut down`);
    const choice = chooseLink(this, context, credential);
    const existing = choice.holder === 'request' ? undefined : this.#dependencies.pool.find(choice);
    if (existing && (!isCall || this.#confirm(existing, context))) return existing;
    // A client has one link to a server. Any that it has now was opened with other capabilities or credentials.
    if (choice.holder === 'client')
      for (const old of this.#dependencies.pool.slotsOf(choice.client, this)) old.retire();
    return this.#open(choice, context, credential, isCall);
  }

  /** A link declares its client's capabilities once. It serves the first call only if that call has the same ones. */
  #confirm(slot: Slot, requester: Requester): boolean {
    const told = this.#provisional.get(slot);
    if (!told) return true;
    this.#provisional.delete(slot);
    const isEraRight = told.era === requester.era || !this.isModern;
    return isEraRight && told.capabilities.toString() === requester.capabilities.toString();
  }

  #open(choice: LinkChoice, context: Context, credential: Credential, isCall: boolean): Slot {
    const { pool, events } = this.#dependencies;
    const { holder, client } = choice;
    const { startsProcess = false } = this.connector;
    // A process that fails with one caller's credentials must not slow the starts of others.
    const starter = credential.key ? context.client : client;
    const turn = startsProcess ? this.restarts.bookStart(starter) : undefined;
    const predecessors = startsProcess ? this.#makeWayFor(client) : [];

    const open = async (slot: Slot, signal: AbortSignal) => {
      if (turn?.waitMs) await pause(turn.waitMs, undefined, { signal });
      if (predecessors.length > 0) await within(TAKEOVER_MS, Promise.all(predecessors));
      using limit = this.deadline(signal);
      const onLost = () => turn?.lost(slot);
      const options = linkOptionsFor(this, this.#dependencies, { choice, context, credential, slot, onLost });
      const link = await this.connector
        .connect(this.#dialects, options, limit.signal)
        .catch((error: unknown) => {
          const mayBeLockedOut = client === ROUTER_CLIENT && this.hasClientProcess;
          if (!signal.aborted && !mayBeLockedOut) turn?.failed(error);
          throw error;
        });
      turn?.started(slot);
      // A server that has come back may be another version of itself, or lack what its last process added.
      if (isListingLink(this, choice) && isCall && this.#hasOpened) this.onListChanged?.('temporary');
      this.#hasOpened = true;
      events.announce('linkOpened', () => ({ ...this.#statusOf(slot, client), state: 'open' }));
      void slot.closed.then(() =>
        events.announce('linkClosed', () => ({
          ...this.#statusOf(slot, client),
          reason: slot.lossRecord.loss,
        })),
      );
      return link;
    };
    const slot = pool.add(choice, { startsProcess, idleMs: idleMsOf(this, choice), open });
    if (holder === 'client' && !isCall) this.#provisional.set(slot, requesterOf(context));
    this.#slots.set(slot, client);
    if (credential.ended) void slot.closed.then(onAbort(credential.ended, () => slot.lose(NEW_CREDENTIAL)));
    void slot.closed.then(() => this.#slots.delete(slot));
    return slot;
  }

  #statusOf({ id, state, pid }: Slot, client: Client): LinkStatus {
    const clientId = client === ROUTER_CLIENT ? undefined : client.id;
    return { id, server: this.name, state, client: clientId, caller: client.caller?.id, pid };
  }

  /** Retires the process that only listed the server. Gives the exits that this client's new process waits for. */
  #makeWayFor(client: Client): Promise<void>[] {
    const { pool } = this.#dependencies;
    if (client !== ROUTER_CLIENT) for (const listing of pool.slotsOf(ROUTER_CLIENT, this)) listing.retire();
    return [...this.#slots]
      .filter(([slot, holder]) => slot.retired.aborted && (holder === client || holder === ROUTER_CLIENT))
      .map(([slot]) => slot.closed);
  }
}
