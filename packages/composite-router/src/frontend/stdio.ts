import type { Readable, Writable } from 'node:stream';
import { whenAborted, within } from '@toolweave/host-io';
import { Frame, RawObject, type Remains, remainsOf, salvage } from '@toolweave/tool-catalog/json';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import type { Client } from '../exchange/request.ts';
import { InFlight } from '../in-flight.ts';
import type { Room } from '../limits/intake.ts';
import { readLines } from '../limits/lines.ts';
import {
  formatResponse,
  type Message,
  NotificationFrame,
  type Outcome,
  parseMessage,
  type RequestMessage,
} from '../protocol/message.ts';
import { RpcError } from '../protocol/rpc-error.ts';
import { Code } from '../protocol/vocabulary.ts';
import { newClient } from '../tenants/client.ts';
import type { Tenant } from '../tenants/tenant.ts';
import { answerBatch } from './batch.ts';
import { LegacySession } from './legacy/session.ts';
import { isModern } from './modern/envelope.ts';
import type { ModernFront } from './modern/front.ts';
import { answerFor, cancelled } from './origin.ts';
import { Output } from './output.ts';
import { RunningRequest, refusalFor } from './running.ts';

/** After the input ends, how long requests that were piped in have to finish. */
const LAST_ANSWERS_MS = 5000;

/** One client on a pair of streams, in either era. */
export class StdioConnection {
  readonly #client: Client;
  readonly #dispatcher: Dispatcher;
  readonly #modern: ModernFront;
  readonly #tenant: Tenant;
  readonly #stdout: Writable;
  readonly #output: Output;
  readonly #requests: Room;
  readonly #answers: Room;
  readonly #statelessRequests = new InFlight<string, { method: string; cancellation: AbortController }>();
  readonly #running = new InFlight<number, Promise<void>>();
  #lastKey = 0;
  #input: Readable | undefined;
  #isWaitingForRoom = false;
  #session: LegacySession | undefined;

  constructor(dispatcher: Dispatcher, modern: ModernFront, tenant: Tenant, output: Writable) {
    this.#dispatcher = dispatcher;
    this.#modern = modern;
    this.#tenant = tenant;
    this.#client = dispatcher.clients.connect(newClient(tenant), 'stdio');
    this.#requests = { account: dispatcher.budget.requests, owner: this.#client };
    this.#answers = { account: dispatcher.budget.answers, owner: this.#client };
    this.#stdout = output;
    this.#output = new Output(output, this.#answers, 'stdout');
    this.#output.onProgress = () => this.#regulate();
  }

  /**
   * Serves until the input ends, the output breaks or `closed` aborts, and then closes the client's links.
   * It also ends, and rejects, if the router cannot start.
   */
  async serve(input: Readable, closed: AbortSignal): Promise<void> {
    this.#input = input;
    this.#stdout.on('drain', () => this.#regulate());
    const reading = readLines(
      input,
      this.#requests,
      {
        receive: (line) => this.#receive(line),
        noise: (text) => this.#receive(Buffer.from(text)),
        unreadable: (flaw, remains) => this.#refuse(remains, refusalFor(flaw, this.#requests.account)),
      },
      { pause: () => this.#regulate(true), resume: () => this.#regulate(false) },
    );
    const lastAnswers = reading.then(() => {
      for (const { method, cancellation } of this.#statelessRequests.values()) {
        if (method === 'subscriptions/listen') cancellation.abort(cancelled());
      }
      return within(LAST_ANSWERS_MS, Promise.all(this.#running.values()));
    });
    let failure: { error: unknown } | undefined;
    const failed = this.#dispatcher.started.then(
      () => whenAborted(closed),
      (error: unknown) => {
        if (!this.#dispatcher.draining.aborted) failure = { error };
        // The request that waited for the start is answered with the reason.
        return within(LAST_ANSWERS_MS, Promise.all(this.#running.values()));
      },
    );
    await Promise.race([
      failed,
      lastAnswers,
      whenAborted(closed),
      new Promise((broken) => this.#stdout.on('error', broken).on('close', broken)),
    ]);

    input.destroy();
    for (const { cancellation } of this.#statelessRequests.values()) cancellation.abort(cancelled());
    this.#modern.disconnect(this.#client);
    await (this.#session?.close() ?? this.#dispatcher.clients.release(this.#client));
    await Promise.all(this.#running.values());
    this.#output.flush();
    if (failure) throw failure.error;
  }

  #receive(line: Buffer): void {
    let parsed: Message | Message[];
    try {
      parsed = parseMessage(line);
    } catch (error) {
      return this.#refuse(remainsOf(line), RpcError.from(error));
    }
    const request = new RunningRequest(this.#requests, line.length);
    if (request.isRefused)
      return this.#refuse(remainsOf(line), refusalFor('no-room', this.#requests.account));
    request.stopBy((reason) => {
      for (const message of [parsed].flat()) if (message.kind === 'request') this.#stop(message.id, reason);
    });
    const answering = Array.isArray(parsed)
      ? answerBatch(parsed, this.#answers, (message) => this.#answer(message))
      : this.#answer(parsed);
    const key = ++this.#lastKey;
    const running = answering.then((answer) => {
      request[Symbol.dispose]();
      this.#running.delete(key);
      if (answer) this.#write(answer);
    });
    this.#running.set(key, running);
  }

  #stop(id: string, reason: Error): void {
    this.#statelessRequests.get(id)?.cancellation.abort(reason);
    this.#session?.stop(id, reason);
  }

  async #answer(message: Message): Promise<Frame | undefined> {
    try {
      if (message.kind === 'request') {
        const outcome = await (isModern(message) ? this.#serveModern(message) : this.#serveLegacy(message));
        return outcome && formatResponse(message.id, outcome);
      }
      if (message.kind === 'notification' && message.method === 'notifications/cancelled') {
        this.#statelessRequests.get(message.params.raw('requestId') ?? '')?.cancellation.abort(cancelled());
      }
      this.#session?.accept(message);
      return undefined;
    } catch (error) {
      return formatResponse(
        message.kind === 'request' ? message.id : 'null',
        answerFor(error, this.#dispatcher.logger),
      );
    }
  }

  async #serveModern(message: RequestMessage): Promise<Outcome | undefined> {
    const { id, method } = message;
    if (this.#statelessRequests.has(id))
      return RpcError.of(Code.InvalidRequest, 'A request with this id is still running');
    const cancellation = new AbortController();
    const { signal } = cancellation;
    this.#statelessRequests.set(id, { method, cancellation });
    const send = (frame: Frame) => !signal.aborted && this.#send(frame);
    const outcome = await this.#modern
      .handle(message, { tenant: this.#tenant, client: this.#client, signal, send })
      .catch((error: unknown) => answerFor(signal.reason ?? error, this.#dispatcher.logger));
    this.#statelessRequests.delete(id);
    return signal.reason?.code === 'CANCELLED' ? undefined : outcome;
  }

  async #serveLegacy(message: RequestMessage): Promise<Outcome | undefined> {
    const send = (frame: Frame) => this.#send(frame);
    if (message.method === 'initialize')
      this.#session ??= new LegacySession(this.#dispatcher, message.params, this.#tenant, {
        client: this.#client,
        push: send,
        isOpen: () => true,
      });
    if (this.#session) return this.#session.handle(message, { tenant: this.#tenant, send });
    if (message.method === 'ping') return RawObject.empty;
    return RpcError.of(Code.InvalidParams, 'Send "initialize" first, or give the protocol version in _meta');
  }

  #refuse(remains: Remains, error: RpcError): void {
    const found = salvage(remains);
    // An answer that we cannot read fails its question, which would otherwise wait for ever.
    if (found && !found.isRequest) this.#session?.accept({ kind: 'response', id: found.id, outcome: error });
    this.#write(formatResponse(found?.isRequest ? found.id : 'null', error));
  }

  /** While the client is not reading, notifications are dropped rather than piled up. */
  #send(message: Frame): boolean {
    if (this.#isBackedUp && message instanceof NotificationFrame) return false;
    this.#write(message);
    return true;
  }

  #write(message: Frame): void {
    this.#output.write(new Frame([message, '\n']));
    if (this.#isBackedUp) this.#regulate();
  }

  get #isBackedUp(): boolean {
    return this.#output.backlog > this.#dispatcher.config.maxMessageBytes;
  }

  /** Answers cannot be dropped, so input is paused while the client leaves too many unread. */
  #regulate(isWaitingForRoom = this.#isWaitingForRoom): void {
    this.#isWaitingForRoom = isWaitingForRoom;
    if (isWaitingForRoom || this.#isBackedUp) this.#input?.pause();
    else this.#input?.resume();
  }
}
