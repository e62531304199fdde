import { outcomeUnknown, RouterError } from '../error.ts';
import type { Account } from '../limits/budget.ts';
import { describeFlaw, type Flaw } from '../limits/flaw.ts';
import type { Hold } from '../limits/hold.ts';
import type { Room } from '../limits/intake.ts';
import { RpcError } from '../protocol/rpc-error.ts';
import { Code } from '../protocol/vocabulary.ts';

type Stop = (reason: RouterError) => void;

/** A client's message, which counts against the budget from when it has been read until it is answered. */
export class RunningRequest implements Disposable {
  /** Whether the memory budget has dropped it. If so before it starts, it must not run. */
  isRefused = false;
  readonly #hold: Hold;
  #stop: Stop | undefined;

  constructor({ account, owner }: Room, bytes: number) {
    this.#hold = account.hold(owner, 'work', () => {
      this.isRefused = true;
      this.#stop?.(outcomeUnknown(`it was cancelled while it ran, as it ${account.shortage}`));
    });
    this.#hold.resize(bytes);
  }

  /**
   * Says how to end the request, should it have to give way. This is no property, since V8 takes a function that is
   * assigned to one as long-lived, and would keep the whole request until a full collection (`npm run bench -- stdio`).
   */
  stopBy(stop: Stop | undefined): void {
    this.#stop = stop;
  }

  [Symbol.dispose](): void {
    this.#hold.resize(0);
  }
}

/** The answer to a client's message that was not read. */
export function refusalFor(flaw: Flaw, account: Account): RpcError {
  const message = `The request did not run: it ${describeFlaw(flaw, account)}`;
  if (flaw === 'no-room')
    return RpcError.from(new RouterError('LIMIT_EXCEEDED', `${message}. Try again later`));
  return RpcError.of(flaw === 'not-utf8' ? Code.ParseError : Code.InvalidRequest, message);
}
