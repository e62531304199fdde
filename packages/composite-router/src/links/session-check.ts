import { ignore, setDeadline } from '@toolweave/host-io';
import { RawObject } from '@toolweave/tool-catalog/json';
import { hasCode } from '../protocol/rpc-error.ts';
import { Code } from '../protocol/vocabulary.ts';
import { answerIn, Refused } from './failures.ts';
import type { Peer } from './peer.ts';

const CHECK_MS = 5000;
/** Load balancers commonly cut a stream that has been silent for 30 or 60 s. */
const KEEP_ALIVE_MS = 25_000;

type SessionState = 'alive' | 'lost' | 'unknown';

/** Finds out whether a legacy HTTP server still knows our session, by requests that have no effects. */
export class SessionCheck {
  readonly #peer: Peer;
  #checking: Promise<boolean> | undefined;
  #pinging: Promise<SessionState | 'slow'> | undefined;
  /** Whether the last ping took too long. Then no call waits for the next. */
  #isSlow = false;
  #refusesPings = false;

  constructor(peer: Peer) {
    this.#peer = peer;
  }

  /**
   * Whether to check the session before a call. A call can be resent safely only if the loss is found before it is
   * sent.
   */
  get isDue(): boolean {
    return this.#peer.channel.isSessionInDoubt === true && !this.#refusesPings;
  }

  /** Calls that start together share one check. */
  isLostBeforeCall(): Promise<boolean> {
    this.#checking ??= this.#check().finally(() => {
      this.#checking = undefined;
    });
    return this.#checking;
  }

  /** A 400 or 404 may be about the session or about one request. A ping tells which. */
  ask(method = 'ping', signal?: AbortSignal): Promise<SessionState> {
    return this.#peer.request(method, RawObject.empty, { headers: this.#peer.headers, signal }).then(
      () => 'alive',
      (error: unknown) => {
        if (hasCode(answerIn(error), Code.MethodNotFound)) return 'alive';
        return error instanceof Refused && error.isAboutRequest ? 'lost' : 'unknown';
      },
    );
  }

  async #check(): Promise<boolean> {
    this.#pinging ??= this.#ping();
    if (this.#isSlow) return false;
    // A server may refuse every ping, but not its own list of tools.
    const confirmed = (await this.#pinging) === 'lost' && (await this.#askBriefly('tools/list'));
    this.#refusesPings = confirmed === 'alive';
    return confirmed === 'lost';
  }

  async #ping(): Promise<SessionState | 'slow'> {
    const state = await this.#askBriefly('ping');
    this.#pinging = undefined;
    this.#isSlow = state === 'slow';
    return state;
  }

  async #askBriefly(method: string): Promise<SessionState | 'slow'> {
    const limit = new AbortController();
    using _timer = setDeadline(CHECK_MS, () => limit.abort());
    const state = await this.ask(method, limit.signal);
    return limit.signal.aborted ? 'slow' : state;
  }
}

/** For HTTP+SSE, whose session ends with its stream. Each answer to a ping is traffic on that stream. */
export function keepAlive(peer: Peer): void {
  let isAnswered = true;
  const timer = setInterval(() => {
    if (!isAnswered) return;
    isAnswered = false;
    const ping = peer.request('ping', RawObject.empty, { headers: peer.headers });
    void ping.catch(ignore).then(() => (isAnswered = true));
  }, KEEP_ALIVE_MS).unref();
  void peer.lost.then(() => clearInterval(timer));
}
