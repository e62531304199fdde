import { ignore, onAbort, within } from '@toolweave/host-io';
import { type Frame, RawObject, remainsOf } from '@toolweave/tool-catalog/json';
import { messageOf, unavailable } from '../error.ts';
import type { Context } from '../exchange/request.ts';
import { ROUTER_CLIENT } from '../exchange/router-client.ts';
import { InFlight } from '../in-flight.ts';
import { describeFlaw } from '../limits/flaw.ts';
import type { Room } from '../limits/intake.ts';
import type { Headers } from '../protocol/headers.ts';
import {
  formatNotification,
  formatRequest,
  formatResponse,
  type Message,
  type Outcome,
  parseMessage,
  withMeta,
} from '../protocol/message.ts';
import { excerpt, RpcError } from '../protocol/rpc-error.ts';
import { BadOutput, isLogLine, type PendingCall } from './bad-output.ts';
import type { Channel, OpenChannel } from './channel.ts';
import { NoAnswer } from './failures.ts';
import { Inbox } from './inbox.ts';
import type { LinkOptions } from './link.ts';

const FLUSH_MS = 1000;
/** The requests whose results go to a client as they came. */
const RELAYED = /^(?:tools\/call|prompts\/get|resources\/read|completion\/|tasks\/)/;

/** Counts across peers, since a stateless retry must have a new id and may travel on a new link. */
let lastId = 0;

interface Sending {
  /** Whom the request is for. One of our own, such as a handshake, has nobody. */
  context?: Context | undefined;
  /** Cancels the request. By default it is the context's. */
  signal?: AbortSignal | undefined;
  headers: Headers;
  stateless?: boolean;
}

/** JSON-RPC with one server. It assigns its own ids and progress tokens, so those of different callers cannot collide. */
export class Peer {
  /** Goes with each message that is not a request. */
  headers: Headers;
  readonly inbox: Inbox;
  /** Hears how the other side ended, which may be known only well after the peer is lost. */
  onClosed: ((reason: string) => void) | undefined;
  readonly #options: LinkOptions;
  readonly #calls = new InFlight<number, PendingCall>();
  readonly #badOutput: BadOutput;
  readonly #unflushed = new Set<Promise<void>>();
  readonly #lost = Promise.withResolvers<string>();
  #channel!: Channel;
  #ending: string | undefined;
  /** How many more answers than other messages have come since `#isFlooding` was asked. */
  #surplus = 0;

  private constructor(options: LinkOptions) {
    this.#options = options;
    this.headers = options.headers;
    this.#badOutput = new BadOutput(options, this.#calls, (message) => void this.#post(message));
    this.inbox = new Inbox(
      options,
      this.#calls,
      (id, outcome) => void this.#post(formatResponse(id, outcome)),
    );
  }

  static async open(openChannel: OpenChannel, options: LinkOptions, signal: AbortSignal): Promise<Peer> {
    const peer = new Peer(options);
    peer.#channel = await openChannel(
      {
        receive: (bytes, callId) => peer.#receive(bytes, callId),
        unreadable: (flaw, remains, callId) =>
          peer.#badOutput.giveUpOn(
            remains,
            callId,
            `sent a message that ${describeFlaw(flaw, options.budget.answers)}`,
          ),
        roomFor: (callId) => peer.#roomFor(callId),
        pacingFor: ({ account, owner, isShared }) => ({
          isFlooding: () => peer.#isFlooding(),
          // One client must not slow a stream that others need too.
          isBehind: () => !isShared && account.isBehind(owner),
          maxLineBytes: account.maxMessageBytes,
        }),
        noise(text) {
          peer.#logNoise(text);
          peer.#badOutput.doubtAll(text);
        },
        sessionLost: (reason) => peer.markLost(reason),
        closed(reason) {
          peer.#end(reason);
          peer.onClosed?.(reason);
        },
      },
      signal,
    );
    return peer;
  }

  /** Resolves when the peer can take no new requests, with words that follow the server's name. */
  get lost(): Promise<string> {
    return this.#lost.promise;
  }

  get isClosed(): boolean {
    return this.#ending !== undefined;
  }

  /** Whether any request is unanswered. */
  get isWaiting(): boolean {
    return this.#calls.size > 0;
  }

  get channel(): Channel {
    return this.#channel;
  }

  markLost(reason: string): void {
    this.#lost.resolve(reason);
  }

  request(
    method: string,
    params: RawObject,
    { context, signal = context?.signal, headers, stateless }: Sending,
  ): Promise<RawObject> {
    if (context?.traceContext) {
      const fields = Object.entries(context.traceContext);
      params = withMeta(params, (meta) =>
        fields.reduce((all, [key, value]) => all.withString(key, value), meta),
      );
      headers = { ...headers, ...context.traceContext };
    }
    return new Promise((resolve, reject) => {
      const { name } = this.#options;
      if (this.#ending !== undefined) throw unavailable(name, this.#ending);
      signal?.throwIfAborted();

      const id = ++lastId;
      const meta = params.object('_meta');
      const progressToken = meta?.raw('progressToken');
      const sent = meta && progressToken ? params.with('_meta', meta.with('progressToken', `${id}`)) : params;

      const settle = (outcome: RawObject | Error) => {
        clearTimeout(this.#calls.get(id)?.doubt);
        if (!this.#calls.delete(id)) return;
        unwatch?.();
        if (outcome instanceof RawObject) resolve(outcome);
        else reject(outcome);
      };
      const unwatch =
        signal &&
        onAbort(signal, () => {
          settle(signal.reason);
          if (context) this.inbox.dropQuestionsFor(context);
          // Where a modern request has a stream of its own, closing that is the cancellation.
          if (stateless && this.#channel.streamPerRequest) return;
          void this.notify('notifications/cancelled', RawObject.of({ requestId: id }));
        });
      this.#calls.set(id, { method, context, progressToken, settle });

      const isAlone = this.#calls.size === 1;
      const call = { id, signal, isAlone, isOpen: () => this.#calls.has(id) };
      this.#channel.send(formatRequest(id, method, sent), { headers, stateless, call }).then(() => {
        if (this.#channel.streamPerRequest && call.isOpen()) settle(new NoAnswer(name, 'gave no answer'));
      }, settle);
    });
  }

  notify(method: string, params?: RawObject): Promise<void> {
    return this.#post(formatNotification(method, params));
  }

  async close(): Promise<void> {
    this.#end('was shut down');
    // A cancellation on its way should still arrive.
    await within(FLUSH_MS, Promise.all(this.#unflushed));
    await this.#channel.close(this.headers);
  }

  #post(message: Frame): Promise<void> {
    if (this.isClosed) return Promise.resolve();
    const sending = this.#channel.send(message, { headers: this.headers }).catch(ignore);
    this.#unflushed.add(sending);
    return sending.finally(() => this.#unflushed.delete(sending));
  }

  #receive(bytes: Buffer, callId: number | undefined): void {
    try {
      const parsed = parseMessage(bytes);
      for (const message of Array.isArray(parsed) ? parsed : [parsed]) this.#dispatch(message, callId);
    } catch (error) {
      if (isLogLine(bytes, error)) return this.#logNoise(bytes.toString());
      this.#badOutput.giveUpOn(remainsOf(bytes), callId, `sent an unreadable message (${messageOf(error)})`);
      if (callId === undefined) this.#badOutput.doubtAll(bytes.toString());
    }
  }

  #dispatch(message: Message, callId: number | undefined): void {
    if (message.kind !== 'response') {
      this.#surplus--;
      return this.inbox.deliver(message, callId);
    }
    const id = message.id === 'null' ? callId : Number(JSON.parse(message.id));
    const call = id === undefined ? undefined : this.#calls.get(id);
    this.#surplus += call ? 1 : -1;
    call?.settle(RELAYED.test(call.method) ? this.#unambiguous(message.outcome) : message.outcome);
  }

  /** Parsers disagree on which of two equal keys counts, so such a result has no one meaning. */
  #unambiguous(outcome: Outcome): RawObject | Error {
    if (outcome instanceof RpcError) return outcome;
    const key = outcome.repeatedKey() ?? outcome.object('_meta')?.repeatedKey();
    if (key === undefined) return outcome;
    const quoted = JSON.stringify(excerpt(this.#options.mask(key)));
    return new NoAnswer(this.#options.name, `sent a result in which the key ${quoted} is repeated`);
  }

  #roomFor(callId: number | undefined): Room {
    const { budget, requester } = this.#options;
    const owner =
      (callId === undefined ? undefined : this.#calls.get(callId)?.context?.client) ?? requester?.client;
    return { account: budget.answers, owner: owner ?? ROUTER_CLIENT, isShared: !owner };
  }

  #isFlooding(): boolean {
    const isFlooding = this.#surplus <= 0;
    this.#surplus = 0;
    return isFlooding;
  }

  #logNoise(text: string): void {
    this.#surplus--;
    this.#badOutput.logNoise(text);
  }

  #end(reason: string): void {
    if (this.isClosed) return;
    this.#ending = reason;
    this.markLost(reason);
    this.inbox.close();
    for (const call of this.#calls.values()) call.settle(new NoAnswer(this.#options.name, reason));
  }
}
