import type { Dispatcher } from '../../dispatch/dispatcher.ts';
import { readBody } from '../../limits/body.ts';
import type { Account } from '../../limits/budget.ts';
import type { Owner } from '../../limits/fair-share.ts';
import type { Flaw } from '../../limits/flaw.ts';
import type { Room } from '../../limits/intake.ts';
import { Challenge } from '../../protocol/challenge.ts';
import { headerOf, LOGIN_HEADER } from '../../protocol/headers.ts';
import {
  formatResponse,
  type Message,
  type Outcome,
  parseMessage,
  type RequestMessage,
} from '../../protocol/message.ts';
import { RpcError } from '../../protocol/rpc-error.ts';
import { MODERN_VERSION } from '../../protocol/vocabulary.ts';
import { type Scope, type Tenant, tenantOf } from '../../tenants/tenant.ts';
import { isModern } from '../modern/envelope.ts';
import type { ModernFront } from '../modern/front.ts';
import { answerFor, cancelled } from '../origin.ts';
import { RunningRequest, refusalFor } from '../running.ts';
import { serveCors } from './cors.ts';
import { EventSink } from './event-sink.ts';
import { REPLICA_HEADER } from './forwarder.ts';
import { guard } from './guard.ts';
import { HttpError, type HttpRequest, type HttpResponse, sendEmpty, sendError } from './messages.ts';
import { withBody } from './parsed-body.ts';
import { withQuery } from './query.ts';
import { Reply } from './reply.ts';
import { Sessions, type SessionsOptions } from './sessions.ts';
import { statusFor } from './status.ts';

/**
 * A stateless call is switched to a stream only this late, to keep its connection alive. Until then its HTTP status
 * can be chosen.
 */
const STREAM_AFTER_MS = 15_000;

/** A scope, and the request's body if a framework has read it. */
export interface RequestScope extends Scope {
  /** Bytes or text pass exactly. A parsed value has lost what `JSON.parse` loses, such as large integers' digits. */
  body?: unknown;
}

/** Streamable HTTP, for clients of both eras. */
export class HttpEndpoint {
  readonly #dispatcher: Dispatcher;
  readonly #modern: ModernFront;
  readonly #sessions: Sessions;
  readonly #replica: string;

  constructor(modern: ModernFront, options: SessionsOptions) {
    this.#dispatcher = options.dispatcher;
    this.#modern = modern;
    this.#sessions = new Sessions(options);
    this.#replica = options.store.replica;
  }

  get sessions(): number {
    return this.#sessions.size;
  }

  /** Answers one request. It never rejects. */
  async handle(
    request: HttpRequest,
    response: HttpResponse,
    isLoopback: boolean,
    scope?: RequestScope,
  ): Promise<void> {
    let id: string | undefined;
    try {
      guard(request.headers, isLoopback, this.#dispatcher.config);
      if (serveCors(request, response, this.#dispatcher.config.allowedOrigins)) return;
      if (request.method === 'OPTIONS' && request.headers[REPLICA_HEADER] !== undefined) {
        response.setHeader(REPLICA_HEADER, this.#replica);
        return sendEmpty(response, 204);
      }
      const tenant = withQuery(tenantOf(scope), request.url, this.#dispatcher.projects);
      if (request.method !== 'POST') return await this.#serveSession(request, response, tenant);
      if (request.headers[LOGIN_HEADER] !== undefined) {
        const { serveLogin } = await import('./caller-login.ts');
        return await serveLogin({ request, response, parsed: scope?.body }, tenant, this.#dispatcher);
      }
      const room = { account: this.#dispatcher.budget.requests, owner: this.#ownerOf(request, tenant) };
      const read = await this.#read(
        scope?.body === undefined ? request : withBody(request, scope.body),
        room,
      );
      if ('flaw' in read) throw refusalOf(read.flaw, room.account);
      using running = new RunningRequest(room, read.length);
      if (running.isRefused) throw refusalOf('no-room', room.account);
      const body = parseMessage(read);
      if ('kind' in body && body.kind === 'request') id = body.id;
      await this.#post(body, read, request, response, tenant, running);
    } catch (error) {
      if (response.destroyed) return;
      const failure = answerFor(error, this.#dispatcher.logger);
      if (response.headersSent) response.destroy();
      else sendError(response, statusFor(failure, this.#dispatcher.draining) ?? 500, failure, id);
    }
  }

  /** Starts to hand the sessions over, and waits at most `ms` for the calls that it has passed on. */
  drain(ms: number): Promise<void> {
    return this.#sessions.drain(ms);
  }

  close(): Promise<void> {
    return this.#sessions.close();
  }

  #read(request: HttpRequest, room: Room) {
    // A web page can post other types without a CORS preflight.
    if (!/^application\/json\s*(?:;|$)/i.test(headerOf(request.headers, 'content-type') ?? '')) {
      throw new HttpError(415, 'Content-Type must be application/json');
    }
    if (request.readableEnded || request.readableEncoding)
      throw new HttpError(
        500,
        'The body was already read. Pass it as "body", or mount the router before any body parser',
      );
    return readBody(request, room);
  }

  async #post(
    body: Message | Message[],
    bytes: Buffer,
    request: HttpRequest,
    response: HttpResponse,
    tenant: Tenant,
    running: RunningRequest,
  ): Promise<void> {
    const single = Array.isArray(body) ? undefined : body;
    const hasSession = request.headers['mcp-session-id'] !== undefined;
    if (
      namesModernVersion(request) ||
      (!hasSession && single && single.kind !== 'response' && isModern(single))
    ) {
      if (single?.kind === 'request')
        return await this.#serveStateless(single, request, response, tenant, running);
      if (single?.kind === 'notification') return sendEmpty(response, 202);
      throw new HttpError(400, `In ${MODERN_VERSION} a body is one request or notification`);
    }
    if (single?.kind === 'request' && single.method === 'initialize') {
      this.#dispatcher.draining.throwIfAborted();
      return this.#sessions.open(single, request, response, tenant);
    }
    // While it waits for another replica or passes through to one, it can give way only with its connection.
    running.stopBy(() => response.destroy());
    const exchange = { request, response, body: bytes, isOneRequest: single?.kind === 'request' };
    const session = await this.#sessions.find(exchange, tenant, !single || exchange.isOneRequest);
    running.stopBy(undefined);
    await session?.post(body, request, response, tenant, running);
  }

  async #serveStateless(
    message: RequestMessage,
    request: HttpRequest,
    response: HttpResponse,
    tenant: Tenant,
    running: RunningRequest,
  ) {
    if (response.destroyed) return;
    const disconnection = new AbortController();
    const { signal } = disconnection;
    const leave = () => disconnection.abort(cancelled());
    response.on('close', leave);
    running.stopBy((reason) => disconnection.abort(reason));
    const room = { account: this.#dispatcher.budget.answers, owner: this.#ownerOf(request, tenant) };
    const reply = new Reply(request, response, room, STREAM_AFTER_MS, () => new EventSink(response, room));

    const origin = { tenant, headers: request.headers, socket: request.socket, signal, send: reply.send };
    let outcome: Outcome;
    try {
      outcome = await this.#modern.handle(message, origin);
    } catch (error) {
      outcome = answerFor(signal.reason ?? error, this.#dispatcher.logger);
    }
    response.off('close', leave);
    if (outcome instanceof Challenge) reply.challenge(outcome);
    const status = outcome instanceof RpcError ? statusFor(outcome, this.#dispatcher.draining) : 200;
    reply.end(formatResponse(message.id, outcome), status);
  }

  async #serveSession(request: HttpRequest, response: HttpResponse, tenant: Tenant): Promise<void> {
    const { method, headers } = request;
    if (
      (method !== 'GET' && method !== 'DELETE') ||
      headers['mcp-session-id'] === undefined ||
      namesModernVersion(request)
    ) {
      throw new HttpError(
        405,
        'This is an MCP endpoint. Send it a POST, or a GET or DELETE within a session',
      );
    }
    const found = await this.#sessions.find({ request, response }, tenant);
    if (!found) return;
    if (method === 'DELETE') {
      await found.delete(tenant);
      return sendEmpty(response, 204);
    }
    if (response.destroyed) return;
    const hold = this.#dispatcher.clients.hold(found.session.client);
    response.once('close', () => hold[Symbol.dispose]());
    await found.get(request, response, tenant);
  }

  /** Whose a request is, as far as can be told before its body is read. */
  #ownerOf({ headers }: HttpRequest, { caller, client }: Tenant): Owner {
    const id = headerOf(headers, 'mcp-session-id');
    return { caller, id: id && this.#sessions.clientIdOf(id), name: id ? undefined : client };
  }
}

function refusalOf(flaw: Flaw, account: Account): HttpError {
  return new HttpError(
    { 'too-large': 413, 'not-utf8': 400, 'no-room': 503 }[flaw],
    refusalFor(flaw, account),
  );
}

function namesModernVersion({ headers }: HttpRequest): boolean {
  const version = headerOf(headers, 'mcp-protocol-version') ?? '';
  return /^\d{4}-\d\d-\d\d$/.test(version) && version >= MODERN_VERSION;
}
