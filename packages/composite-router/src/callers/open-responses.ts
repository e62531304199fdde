import type { IncomingMessage, ServerResponse } from 'node:http';
import { MAX_TIMER_MS } from '@toolweave/host-io';
import { isSameAccess } from '../catalog/access.ts';
import { InFlight } from '../in-flight.ts';
import { Refusal } from './refusal.ts';
import type { Admission, CallerRules, Proof } from './rules.ts';

interface Open {
  readonly response: ServerResponse;
  readonly proof: Proof;
  readonly admission: Admission;
  /** Ends a stream that only listens. A call has none. */
  readonly outdate: (() => void) | undefined;
}

/**
 * Ends open responses when a caller's rights change. A stream that only listens ends at any change, since its
 * client just opens another. A call is cut only if its caller is shut out, since cutting loses its result.
 */
export class OpenResponses {
  readonly #open = new InFlight<number, Open>();
  #lastKey = 0;

  /** Tracks a response until it closes. Gives the admission, with `accessChanged` added for a listen request. */
  add({ method, headers }: IncomingMessage, response: ServerResponse, proof: Proof, admission: Admission) {
    const cut = () => void response.destroy();
    // A session's client learns of changed access when it reopens its stream. A stateless one must be told on this
    // stream.
    const change = headers['mcp-method'] === 'subscriptions/listen' ? new AbortController() : undefined;
    const outdate = method === 'GET' ? cut : change && (() => change.abort());
    const expiry =
      outdate && typeof proof !== 'string'
        ? setTimeout(cut, Math.min(proof.expiresAt - Date.now(), MAX_TIMER_MS)).unref()
        : undefined;
    const key = ++this.#lastKey;
    this.#open.set(key, { response, proof, admission, outdate });
    response.once('close', () => {
      this.#open.delete(key);
      clearTimeout(expiry);
    });
    return change ? { ...admission, accessChanged: change.signal } : admission;
  }

  /** A cut call gets no 401, which would tell its client that it did not run and may be sent again. */
  review(rules: CallerRules): void {
    for (const { response, proof, admission, outdate } of this.#open.values()) {
      const now = rules.judge(proof);
      if (now instanceof Refusal) response.destroy();
      else if (now.role !== admission.role || !isSameAccess(now.access, admission.access)) outdate?.();
    }
  }
}
