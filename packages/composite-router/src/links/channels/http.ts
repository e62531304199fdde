import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';
import { backoff, ignore, within } from '@toolweave/host-io';
import type { Frame } from '@toolweave/tool-catalog/json';
import { CookieJar } from '../../network/cookies.ts';
import { retryAfterOf } from '../../network/response.ts';
import { type Headers, headerOf } from '../../protocol/headers.ts';
import type { Channel, ChannelEvents, Delivery } from '../channel.ts';
import { FORGOT_SESSION, mayMeanLostSession, NoAnswer, SpeaksSse } from '../failures.ts';
import type { LinkOptions } from '../link.ts';
import { DeferredCalls } from './deferred-calls.ts';
import type { StreamPosition } from './event-parser.ts';
import { HttpClient } from './http-client.ts';
import { failureOf } from './http-failure.ts';
import { isEventStream, receiveBody, receiveEvents } from './receive.ts';

const POST_HEADERS = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
const WEB_PAGE = 'answered with a web page. Check its url, and whether a sign-in page is in the way';
const LOST_ANSWER = 'accepted the request, but the stream for its answer was down and no answer came';
const MAX_RESUME_FAILURES = 5;
const MAX_RETRY_MS = 60_000;
const STAYED_UP_MS = 1000;
const TRANSIENT_STATUSES = [408, 409, 429, 500, 502, 503, 504];
const STREAM_HEADERS_MS = 100;
/** How long we wait for what is optional: a stream's end after the answer, or a session's deletion. */
const OPTIONAL_WAIT_MS = 1000;
/** How long after an answer a session is taken to be alive: with its stream open, and without one. */
const TRUSTED_MS = { streaming: 10_000, otherwise: 1000 };

/** Streamable HTTP, with a legacy server's session and resumable streams. */
export class HttpChannel implements Channel {
  readonly streamPerRequest = true;
  readonly #url: URL;
  readonly #options: LinkOptions;
  readonly #events: ChannelEvents;
  readonly #client: HttpClient;
  readonly #closing = new AbortController();
  readonly #deferred = new DeferredCalls();
  readonly #cookies = new CookieJar();
  /**
   * Kept apart from the session's, so that a late answer to `server/discover` cannot move the session to another
   * replica.
   */
  readonly #statelessCookies: CookieJar | undefined;
  #session: Headers | undefined;
  #stream: 'unopened' | 'opening' | 'open' | 'over' = 'unopened';
  #answeredAt = -Infinity;
  /** The connection of the last answer, if it was to stay open. A server that restarts closes it. */
  #answeredOn: Socket | undefined;

  constructor(url: string, options: LinkOptions, events: ChannelEvents) {
    this.#url = new URL(url);
    this.#options = options;
    this.#events = events;
    this.#client = new HttpClient(options);
    // With passed headers, one stateless link may carry the requests of different people.
    this.#statelessCookies = options.passesHeaders ? undefined : new CookieJar();
  }

  get isSessionInDoubt(): boolean {
    if (!this.#session) return false;
    const silentMs = performance.now() - this.#answeredAt;
    if (this.#stream === 'open') return silentMs > TRUSTED_MS.streaming;
    return silentMs > TRUSTED_MS.otherwise || this.#answeredOn?.readable === false;
  }

  async send(body: Frame, { headers, stateless, call }: Delivery): Promise<void> {
    // Only `initialize` is asked without a version. A refused one may have left a session behind.
    if (call && !headers['mcp-protocol-version']) this.#session = undefined;
    const session = stateless ? undefined : this.#session;
    const { gaps } = this.#deferred;
    const response = await this.#client.send(this.#url, {
      method: 'POST',
      headers: { ...headers, ...POST_HEADERS, ...session },
      body,
      signal: call?.signal,
      cookies: stateless ? this.#statelessCookies : this.#cookies,
    });
    const status = response.statusCode ?? 0;
    if (status >= 300) throw await failureOf(response, this.#options, session !== undefined);
    this.#answeredAt = performance.now();
    this.#answeredOn = keepsConnection(response) ? response.socket : undefined;

    const sessionId = headerOf(response.headers, 'mcp-session-id');
    if (sessionId && !stateless) this.#session ??= { 'mcp-session-id': sessionId };

    if (!call) return void response.resume();
    if (isEventStream(response)) await this.#readCallStream(response, headers, call, !stateless);
    else await receiveBody(response, this.#events, call.id);
    if (!call.isOpen()) return;
    if (status === 200 && /^text\/html/i.test(response.headers['content-type'] ?? ''))
      throw new NoAnswer(this.#options.name, WEB_PAGE);
    if ((status !== 202 && status !== 204) || stateless || this.#stream === 'over') return;
    void this.listen(headers);
    await this.#deferred.wait(call, gaps);
    if (call.isOpen()) throw new NoAnswer(this.#options.name, LOST_ANSWER);
  }

  /** Some servers hold the headers back until the first event, so the wait for them is brief. */
  async listen(headers: Headers): Promise<void> {
    if (this.#stream !== 'unopened') return;
    this.#stream = 'opening';
    const opening = this.#get(headers, {});
    void this.#followSessionStream(opening, headers)
      .catch(ignore)
      .then(() => {
        this.#stream = 'over';
        this.#deferred.giveUp();
      });
    await within(STREAM_HEADERS_MS, opening);
  }

  async close(headers: Headers): Promise<void> {
    this.#closing.abort();
    if (this.#session) {
      const deletion = this.#client.send(this.#url, {
        method: 'DELETE',
        headers: { ...headers, ...this.#session },
        cookies: this.#cookies,
      });
      await within(OPTIONAL_WAIT_MS, deletion.catch(ignore));
    }
    this.#client.abortAll();
  }

  async #readCallStream(
    first: IncomingMessage,
    headers: Headers,
    call: NonNullable<Delivery['call']>,
    resumable: boolean,
  ): Promise<void> {
    const position: StreamPosition = {};
    await this.#read(first, position, call);
    // A legacy server may close a call's stream and have us pick it up. That runs nothing again.
    let response: IncomingMessage | undefined;
    for (let failures = 0; resumable && position.lastEventId && failures < MAX_RESUME_FAILURES; ) {
      if (call.isOpen()) await this.#pause(position, failures, response);
      if (!call.isOpen()) return;
      response = await this.#get(headers, position, call.signal);
      failures++;
      if (response && isEventStream(response)) {
        if (await this.#read(response, position, call)) failures = 0;
      } else if (response && !isTransient(response.resume())) return;
    }
  }

  async #followSessionStream(opening: Promise<IncomingMessage | undefined>, headers: Headers): Promise<void> {
    const position: StreamPosition = {};
    let hasOpened = false;
    let failures = 0;
    for (let response = await opening; ; response = await this.#reopen(headers, position)) {
      failures++;
      if (response && isEventStream(response)) {
        hasOpened = true;
        this.#stream = 'open';
        if (await this.#read(response, position)) failures = 0;
        // The server may have restarted.
        this.#stream = 'opening';
        this.#answeredAt = -Infinity;
      } else if (response && !isTransient(response.resume())) {
        if (!hasOpened) return;
        // It may be only the events that the server has forgotten.
        if (position.lastEventId) position.lastEventId = '';
        else if (mayMeanLostSession(response.statusCode)) return this.#events.sessionLost(FORGOT_SESSION);
      }
      if (failures >= MAX_RESUME_FAILURES) this.#deferred.giveUp();
      await this.#pause(position, failures, response);
    }
  }

  /** A gap is noted at both ends of the GET, since its headers may be held back and calls are sent meanwhile. */
  async #reopen(headers: Headers, position: StreamPosition): Promise<IncomingMessage | undefined> {
    if (!position.lastEventId) this.#deferred.noteGap();
    const response = await this.#get(headers, position);
    if (!position.lastEventId) this.#deferred.noteGap();
    return response;
  }

  /** Reads a stream to its end. Says whether it did its job: it brought events, stayed up, or asked to be polled. */
  async #read(
    response: IncomingMessage,
    position: StreamPosition,
    call?: Delivery['call'],
  ): Promise<boolean> {
    const { lastEventId } = position;
    const openedAt = performance.now();
    let speaksSse = false;
    let lingering: NodeJS.Timeout | undefined;
    const ending = await receiveEvents(response, {
      events: this.#events,
      callId: call?.id,
      position,
      onEvent: (type) => {
        if (!call) return this.#deferred.releaseAnswered();
        speaksSse ||= type === 'endpoint' && !this.#session && this.#stream === 'unopened';
        if (speaksSse) response.destroy();
        else if (!call.isOpen()) lingering ??= setTimeout(() => response.destroy(), OPTIONAL_WAIT_MS);
      },
    });
    clearTimeout(lingering);
    if (speaksSse) throw new SpeaksSse(this.#options.name);
    if (ending === 'ended') {
      const isPolling = response.complete && position.retryMs !== undefined;
      return isPolling || position.lastEventId !== lastEventId || performance.now() - openedAt > STAYED_UP_MS;
    }
    // Resuming would only bring the same event again.
    position.lastEventId = '';
    return false;
  }

  #get(headers: Headers, { lastEventId }: StreamPosition, signal?: AbortSignal) {
    const resume = lastEventId ? { 'last-event-id': lastEventId } : {};
    const all = { ...headers, ...this.#session, ...resume, accept: 'text/event-stream' };
    return this.#client
      .send(this.#url, { method: 'GET', headers: all, signal, cookies: this.#cookies })
      .catch(() => undefined);
  }

  #pause(
    { retryMs = 0 }: StreamPosition,
    failures: number,
    last: IncomingMessage | undefined,
  ): Promise<void> {
    const asked = Math.max(retryMs, 1000 * ((last && retryAfterOf(last)) ?? 0));
    const ms = Math.max(Math.min(asked, MAX_RETRY_MS), backoff(failures));
    return pause(ms, undefined, { signal: this.#closing.signal });
  }
}

function keepsConnection({ httpVersion, headers }: IncomingMessage): boolean {
  return httpVersion === '1.1' && !/\bclose\b/i.test(headers.connection ?? '');
}

function isTransient({ statusCode = 0 }: IncomingMessage): boolean {
  return TRANSIENT_STATUSES.includes(statusCode);
}
