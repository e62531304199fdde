import { RawObject } from '@toolweave/tool-catalog/json';
import type { Audience, Context, Request } from '../exchange/request.ts';
import type { InFlight } from '../in-flight.ts';
import type { NotificationMessage, Outcome, RequestMessage } from '../protocol/message.ts';
import { RpcError } from '../protocol/rpc-error.ts';
import { Code, FAMILIES, INTERACTIVE_METHODS, Meta } from '../protocol/vocabulary.ts';
import type { LinkOptions } from './link.ts';

export interface OpenCall {
  readonly method: string;
  readonly context: Context | undefined;
  /** The caller's own token, as JSON text. */
  readonly progressToken: string | undefined;
}

type OpenCalls = Pick<InFlight<number, OpenCall>, 'get' | 'entries'>;

const MAX_OPEN_QUESTIONS = 1000;
const LIST_CHANGES = new Set(FAMILIES.map((family) => `notifications/${family}/list_changed`));

/** Decides who hears each notification and question that a server sends over one link. */
export class Inbox {
  /** Takes resource updates that come on no subscription's stream, as all of a legacy server's do. */
  onResourceUpdated: ((params: RawObject) => void) | undefined;
  /** Takes the questions for roots that come before the first call. */
  earlyRoots: Audience | undefined;
  readonly #options: LinkOptions;
  readonly #calls: OpenCalls;
  readonly #respond: (id: string, outcome: Outcome) => void;
  readonly #questions = new Map<string, { audience: Audience; withdrawal: AbortController }>();

  readonly #questionsTo = new WeakMap<Audience, number>();

  constructor(options: LinkOptions, calls: OpenCalls, respond: (id: string, outcome: Outcome) => void) {
    this.#options = options;
    this.#calls = calls;
    this.#respond = respond;
  }

  deliver(message: RequestMessage | NotificationMessage, callId: number | undefined): void {
    if (message.kind === 'request') void this.#answer(message, callId);
    else this.#notify(message, callId);
  }

  /** Refuses what was put to a caller who has gone, so that the server does not wait for ever. */
  dropQuestionsFor(gone: Audience): void {
    for (const [id, { audience }] of this.#questions) {
      if (audience !== gone) continue;
      this.#withdraw(id);
      this.#respond(
        id,
        RpcError.of(Code.InternalError, 'The request that this question went to was cancelled'),
      );
    }
  }

  close(): void {
    for (const id of this.#questions.keys()) this.#withdraw(id);
  }

  #notify({ method, params }: NotificationMessage, callId: number | undefined): void {
    if (LIST_CHANGES.has(method)) return this.#options.onListChanged();
    if (method === 'notifications/cancelled') return this.#withdraw(params.raw('requestId') ?? '');
    if (method === 'notifications/progress') {
      const call = this.#calls.get(params.number('progressToken') ?? Number(params.string('progressToken')));
      if (call?.progressToken) call.context?.notify(method, params.with('progressToken', call.progressToken));
      return;
    }
    if (method === 'notifications/resources/updated' && this.onResourceUpdated)
      return this.onResourceUpdated(params);

    const subscription = params.object('_meta')?.number(Meta.subscriptionId);
    const audience =
      subscription === undefined
        ? this.#audienceFor(callId, (context) => (context.logLevel ? 0 : 1))
        : this.#calls.get(subscription)?.context;
    audience?.notify(method, params);
  }

  async #answer({ id, method, params }: RequestMessage, callId: number | undefined): Promise<void> {
    if (method === 'ping') return this.#respond(id, RawObject.empty);
    const audience =
      (method === 'roots/list' && this.earlyRoots) ||
      (this.#options.requester &&
        this.#audienceFor(callId, (context, id) => this.#rankForQuestion(context, id)));
    if (!audience || this.#questions.size >= MAX_OPEN_QUESTIONS) {
      return this.#respond(id, RpcError.of(Code.MethodNotFound, 'There is nobody to ask on this connection'));
    }

    const withdrawal = new AbortController();
    this.#withdraw(id);
    this.#questions.set(id, { audience, withdrawal });
    this.#questionsTo.set(audience, (this.#questionsTo.get(audience) ?? 0) + 1);
    const outcome = await ask(audience, { method, params }, withdrawal.signal).catch((error) =>
      RpcError.from(error),
    );
    this.#questionsTo.set(audience, (this.#questionsTo.get(audience) ?? 1) - 1);
    if (withdrawal.signal.aborted) return;
    this.#questions.delete(id);
    this.#respond(id, outcome);
  }

  /**
   * A message on a call's own stream goes to that call. Any other goes to the oldest open call with
   * the lowest `rank`, or else to the session. On a shared link it could be anybody's, so nobody gets it.
   */
  #audienceFor(
    callId: number | undefined,
    rank: (context: Context, id: number) => number,
  ): Audience | undefined {
    const tied = callId === undefined ? undefined : this.#calls.get(callId)?.context;
    const client = this.#options.requester?.client;
    if (tied || !client) return tied;

    let best: Context | undefined;
    let lowest = Number.POSITIVE_INFINITY;
    for (const [id, { method, context }] of this.#calls.entries()) {
      if (!context || !(INTERACTIVE_METHODS.has(method) || method === 'tasks/result')) continue;
      const ranked = rank(context, id);
      if (ranked < lowest) [best, lowest] = [context, ranked];
      if (lowest === 0) break;
    }
    return best ?? client.session;
  }

  /**
   * Ranks calls for a question, lowest first, by how many they have open. Calls whose client is away come last,
   * newest first.
   */
  #rankForQuestion(context: Context, id: number): number {
    return context.isAway?.() ? Number.MAX_SAFE_INTEGER - id : (this.#questionsTo.get(context) ?? 0);
  }

  #withdraw(id: string): void {
    this.#questions.get(id)?.withdrawal.abort();
    this.#questions.delete(id);
  }
}

/** The Python SDK gives a legacy form's schema a `title`, which MCP does not have, and Codex refuses the form for it. */
async function ask(audience: Audience, { method, params }: Request, withdrawal: AbortSignal) {
  const tidied = params.update('requestedSchema', (schema) => schema.without('title'));
  return await audience.ask({ method, params: tidied }, withdrawal);
}
