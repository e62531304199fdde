import {
  answerAmidText,
  beginsAsMessage,
  type Frame,
  hasMethod,
  RawObject,
  type Remains,
  readJson,
  salvage,
} from '@toolweave/tool-catalog/json';
import type { InFlight } from '../in-flight.ts';
import { formatResponse } from '../protocol/message.ts';
import { excerpt, hasCode, RpcError } from '../protocol/rpc-error.ts';
import { Code } from '../protocol/vocabulary.ts';
import { NoAnswer } from './failures.ts';
import type { OpenCall } from './inbox.ts';
import type { LinkOptions } from './link.ts';

/** How long a call waits for its answer on a line of its own, once that answer has been seen amid other text. */
const PROPER_ANSWER_MS = 10_000;
const AMID_TEXT =
  'wrote its answer on one line with other text. It must end that text with a line feed, or use stderr';
/** How many unusable messages of one link are logged, so that a flood cannot fill the log or keep us writing it. */
const MAX_COMPLAINTS = 100;

export interface PendingCall extends OpenCall {
  settle(outcome: RawObject | Error): void;
  /** Runs once its answer has been seen amid other text. */
  doubt?: NodeJS.Timeout;
}

/** Deals with what a server sends that is no usable message: it is logged, and no call is left waiting for it. */
export class BadOutput {
  readonly #options: LinkOptions;
  readonly #calls: InFlight<number, PendingCall>;
  readonly #post: (message: Frame) => void;
  #complaints = 0;

  constructor(options: LinkOptions, calls: InFlight<number, PendingCall>, post: (message: Frame) => void) {
    this.#options = options;
    this.#calls = calls;
    this.#post = post;
  }

  /** Fails only the exchange that an unreadable message belongs to. */
  giveUpOn(remains: Remains | undefined, callId: number | undefined, reason: string): void {
    const { name, logger } = this.#options;
    if (this.#mayComplain()) logger.warn({ component: name }, `Server "${name}" ${reason}`);
    if (remains && callId === undefined && !beginsAsMessage(remains)) return this.#doubt(remains);
    const found = remains && salvage(remains);
    if (found?.isRequest)
      this.#post(formatResponse(found.id, RpcError.of(Code.InvalidRequest, `The server ${reason}`)));
    else if (!remains || !hasMethod(remains))
      this.#calls.get(callId ?? Number(found?.id))?.settle(new NoAnswer(name, reason));
  }

  /** Threads that write at once can leave several messages on one line. */
  doubtAll(line: string): void {
    for (const part of line.split(/(?<=\})(?=\{")/, 1000)) this.#doubt({ head: part, tail: part });
  }

  logNoise(text: string): void {
    if (!this.#mayComplain()) return;
    const line = excerpt(this.#options.mask(text));
    this.#options.logger.info({ component: this.#options.name, line }, 'Skipped output that is not MCP');
  }

  /** An answer amid other text may be only quoted, so it is never taken. But if it was real, its call must not hang. */
  #doubt(line: Remains): void {
    const call = this.#calls.get(Number(answerAmidText(line)));
    if (!call) return;
    call.doubt ??= setTimeout(
      () => call.settle(new NoAnswer(this.#options.name, AMID_TEXT)),
      PROPER_ANSWER_MS,
    );
  }

  #mayComplain(): boolean {
    const { name, logger } = this.#options;
    if (this.#complaints === MAX_COMPLAINTS)
      logger.warn({ component: name }, 'Further skipped output is not logged');
    return this.#complaints++ < MAX_COMPLAINTS;
  }
}

/** A JSON log line may have an `id` too, or quote a message, and must not fail the call that it names. */
export function isLogLine(bytes: Buffer, failure: unknown): boolean {
  if (!bytes.includes('"jsonrpc"')) return true;
  if (!hasCode(failure, Code.InvalidRequest)) return false;
  return (
    RawObject.from(readJson(bytes))
      ?.entries()
      .every(([key]) => key !== 'jsonrpc') ?? false
  );
}
