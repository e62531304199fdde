import { randomBytes } from 'node:crypto';
import { ignore, Release, within } from '@toolweave/host-io';
import type { RawObject } from '@toolweave/tool-catalog/json';
import type { Dispatcher } from '../../dispatch/dispatcher.ts';
import type { Room } from '../../limits/intake.ts';
import { markLost } from '../../links/lost-state.ts';
import { Challenge } from '../../protocol/challenge.ts';
import { headerOf } from '../../protocol/headers.ts';
import { formatResponse, type Message, type RequestMessage } from '../../protocol/message.ts';
import { LATEST_LEGACY_VERSION } from '../../protocol/vocabulary.ts';
import type { SessionKeys } from '../../sessions/keys.ts';
import type { MovableState } from '../../sessions/record.ts';
import type { EventStore, StreamId } from '../../store/event-store.ts';
import { newClient } from '../../tenants/client.ts';
import type { Tenant } from '../../tenants/tenant.ts';
import { answerBatch } from '../batch.ts';
import { LegacySession } from '../legacy/session.ts';
import { type RunningRequest, refusalFor } from '../running.ts';
import { restOfEarlierStream } from './earlier-stream.ts';
import { type EventId, parseEventId, unknownEvent } from './event-id.ts';
import { EventSink } from './event-sink.ts';
import { HttpError, type HttpRequest, type HttpResponse, sendEmpty } from './messages.ts';
import { Reply } from './reply.ts';
import { ResumableStream } from './resumable-stream.ts';
import type { StoreLease, Stores } from './stores.ts';

/** A call that runs this long gets a stream, so that its answer survives a broken connection. */
const STREAM_AFTER_MS = 1000;
/** How many streams of one session can be resumed. The oldest that has ended goes first. */
const MAX_STREAMS = 1000;
/** How long the end of a session, and so a shutdown, waits for the database. */
const DROP_MS = 2000;

interface Keeping {
  readonly keys: SessionKeys;
  /** Ends the session for good. */
  end(this: void): Promise<void>;
  /** Hears that `state()` has changed. */
  onChange(this: void): void;
}

/** A legacy session over Streamable HTTP: its streams, and the stores that they are kept in. */
export class HttpSession {
  readonly session: LegacySession;
  readonly #dispatcher: Dispatcher;
  readonly #stores: Stores;
  readonly #room: Room;
  readonly #keeping: Keeping;
  /** Sets the streams and questions of this stay in a process apart from those of any other. */
  readonly #stay = randomBytes(6).toString('hex');
  readonly #statefulServers = new Set<string>();
  readonly #leases = new Map<string | undefined, StoreLease>();
  readonly #streams = new Map<string, ResumableStream>();
  readonly #usedStores = new Set<EventStore>();
  /** The stream for what belongs to no request. */
  #standalone: ResumableStream | undefined;
  #lastStream = 0;
  #isClosed = false;
  #hasMoved = false;
  #unsentAfter: string | undefined;
  #working = 0;
  #idle: PromiseWithResolvers<void> | undefined;

  constructor(dispatcher: Dispatcher, stores: Stores, hello: RawObject, tenant: Tenant, keeping: Keeping) {
    this.#keeping = keeping;
    this.#dispatcher = dispatcher;
    this.#stores = stores;
    const client = newClient(tenant, keeping.keys.id);
    client.onStateIn = (server, hasState) => {
      if (this.#statefulServers.has(server) === hasState) return;
      this.#statefulServers[hasState ? 'add' : 'delete'](server);
      keeping.onChange();
    };
    this.#room = { account: dispatcher.budget.answers, owner: client };
    this.session = new LegacySession(dispatcher, hello, tenant, {
      client,
      push: (message) => this.#standalone?.send(message),
      isOpen: () => this.#standalone?.isAttached ?? false,
      onChange: keeping.onChange,
    });
  }

  state(): MovableState {
    // The lists are stored only at the end, since a change of them would rewrite every session's record.
    return { ...this.session.state(), lists: undefined, statefulServers: [...this.#statefulServers] };
  }

  finalState(): MovableState {
    const unsentAfter = this.#standalone?.unsentAfter ?? this.#unsentAfter;
    return { ...this.state(), unsentAfter, lists: unsentAfter ? undefined : this.session.state().lists };
  }

  /** Goes on where another process left off. */
  restore(state: MovableState): void {
    this.#hasMoved = true;
    this.#unsentAfter = state.unsentAfter;
    this.session.restore(state, this.#stay);
    for (const server of state.statefulServers) {
      this.#statefulServers.add(server);
      markLost(this.session.client, server, 'lost its link, as the Toolweave process that held it stopped');
    }
  }

  /** The session is not idle until this is disposed. */
  work(): Disposable {
    this.#working++;
    return new Release(() => --this.#working === 0 && this.#idle?.resolve());
  }

  /** For a shutdown, during which no more work starts. */
  async idle(): Promise<void> {
    if (this.#working > 0) await (this.#idle ??= Promise.withResolvers()).promise;
  }

  end(): Promise<void> {
    return this.#close(() => this.#dropEvents());
  }

  /** Stops serving the session here, and stores the rest of its events for whoever goes on with it. */
  leave(): Promise<void> {
    return this.#close(async () => {
      await this.idle();
      await Promise.all(this.#streams.values().map((stream) => stream.finish()));
    }, 'Toolweave was stopped while it ran');
  }

  /** Ends the session at its client's wish. */
  async delete(tenant: Tenant): Promise<void> {
    // A session that has just moved here has not opened the store that its events are in.
    if (!this.#standalone) await this.start(tenant).catch(ignore);
    await this.#keeping.end();
  }

  /** Opens the store that the session's own stream is kept in until a GET names another. */
  async start({ dsn }: Tenant): Promise<void> {
    await this.#storeFor(dsn);
  }

  async post(
    body: Message | Message[],
    request: HttpRequest,
    response: HttpResponse,
    tenant: Tenant,
    running: RunningRequest,
  ): Promise<void> {
    using _work = this.work();
    // A cancellation waits for the store too, so that it cannot overtake its request.
    const store = await this.#storeFor(tenant.dsn);
    if (running.isRefused) throw new HttpError(503, refusalFor('no-room', this.#dispatcher.budget.requests));
    const messages = Array.isArray(body) ? body : [body];
    for (const message of messages) if (message.kind !== 'request') this.session.accept(message);
    const requests = messages.filter((message) => message.kind === 'request');
    if (requests.length === 0) return sendEmpty(response, 202);

    running.stopBy((reason) => {
      for (const { id } of requests) this.session.stop(id, reason);
    });
    const reply = new Reply(request, response, this.#room, STREAM_AFTER_MS, () =>
      this.#newStream(store, requests).attach(this.#sink(response)),
    );
    const origin = { tenant, headers: request.headers, socket: request.socket, send: reply.send };
    const answer = async (message: RequestMessage) => {
      const outcome = await this.session.handle(message, origin);
      if (outcome instanceof Challenge && body === message) reply.challenge(outcome);
      return outcome && formatResponse(message.id, outcome);
    };
    const single = requests.find((message) => message === body);
    reply.end(await (single ? answer(single) : answerBatch(requests, this.#room, answer)));
  }

  async get(request: HttpRequest, response: HttpResponse, tenant: Tenant): Promise<void> {
    // What `follow` announces needs the session's own stream.
    if (!this.#standalone) await this.start(tenant);
    // This fails while there is no catalog. The stream must open anyway, since the client hears of the next catalog on
    // it.
    void this.session.follow(tenant, request.headers).catch(ignore);
    const openSink = () => this.#sink(response);
    const lastEventId = headerOf(request.headers, 'last-event-id') || this.#unsentAfter;
    if (!lastEventId) return this.#openStandalone(await this.#storeFor(tenant.dsn), openSink);

    const last = parseEventId(lastEventId);
    const isEarlier = this.#hasMoved && !last.stream.startsWith(this.#stay);
    const goesOn = isEarlier
      ? this.#resumeEarlier(await this.#storeFor(tenant.dsn), last, openSink)
      : this.#streams.get(last.stream)?.resume(openSink, last.index);
    if (!goesOn) throw unknownEvent();
    // By the SSE standard, 204 tells a client to stop reconnecting.
    if (!(await goesOn)) sendEmpty(response, 204);
  }

  async #resumeEarlier(store: EventStore, last: EventId, openSink: () => EventSink): Promise<boolean> {
    const rest = await restOfEarlierStream(store, this.#streamId(last.stream), last);
    if (last.requests && rest.length === 0) return false;
    const sink = openSink();
    sink.expect(rest.map(({ message }) => message));
    for (const { message, id } of rest) sink.send(message, id);
    if (last.requests) sink.end();
    else {
      this.#unsentAfter = undefined;
      await this.#openStandalone(store, () => sink);
    }
    return true;
  }

  async #close(settleEvents: () => Promise<void>, reason?: string): Promise<void> {
    this.#isClosed = true;
    await this.session.close(reason);
    // What cannot be dropped now is pruned by age.
    await within(DROP_MS, settleEvents());
    await Promise.all([...this.#leases.values()].map((lease) => lease.release()));
  }

  async #dropEvents(): Promise<void> {
    const streams = [...this.#streams.values()];
    await Promise.all(streams.map((stream) => stream.discard()));
    if (!this.#hasMoved && this.#lastStream === streams.length && streams.every(({ isEmpty }) => isEmpty))
      return;
    await Promise.allSettled([...this.#usedStores].map((store) => store.dropSession(this.#keeping.keys.id)));
  }

  /** A new GET starts with the stored events that no earlier connection was sent. */
  async #openStandalone(store: EventStore, openSink: () => EventSink): Promise<void> {
    if (this.#standalone?.isEmpty && this.#standalone.store !== store) {
      this.#standalone.end();
      this.#standalone = this.#newStream(store);
    }
    const stream = this.#standalone;
    if (!(await stream?.resume(openSink).catch(ignore))) stream?.attach(openSink());
  }

  async #storeFor(dsn: string | undefined): Promise<EventStore> {
    if (this.#isClosed) this.#dispatcher.draining.throwIfAborted();
    if (this.#isClosed) throw new HttpError(404, 'The session has ended. Initialize again');
    const lease =
      this.#leases.get(dsn) ??
      this.#stores.lease(dsn, {
        owner: { caller: this.session.client.caller },
        end: () => void this.#keeping.end(),
      });
    this.#leases.set(dsn, lease);
    try {
      const store = await lease.store;
      this.#standalone ??= this.#newStream(store);
      return store;
    } catch (error) {
      if (this.#leases.get(dsn) === lease && this.#leases.delete(dsn)) await lease.release();
      throw error;
    }
  }

  #streamId(stream: string): StreamId {
    const { keys } = this.#keeping;
    return { session: keys.id, stream, key: keys.forStream(stream) };
  }

  #newStream(store: EventStore, requests?: readonly RequestMessage[]): ResumableStream {
    const id = this.#streamId(`${this.#stay}.${++this.#lastStream}`);
    const { logger, config } = this.#dispatcher;
    const primes = this.session.version >= LATEST_LEGACY_VERSION;
    const stream = new ResumableStream({
      id,
      store,
      logger,
      primes,
      requests: requests?.map((request) => request.id),
      maxBacklog: config.maxMessageBytes,
      room: this.#room,
    });
    this.#usedStores.add(store);
    this.#streams.set(id.stream, stream);
    if (this.#streams.size > MAX_STREAMS) {
      this.#streams.delete(this.#streams.entries().find(([, { isOver }]) => isOver)?.[0] ?? '');
    }
    return stream;
  }

  #sink(response: HttpResponse): EventSink {
    return new EventSink(response, this.#room);
  }
}
