import type { ClientRequest, IncomingMessage } from 'node:http';
import type { Authorizer } from '../../credentials/authorizer.ts';
import type { Tokens } from '../../credentials/tokens.ts';
import { unavailable } from '../../error.ts';
import { InFlight } from '../../in-flight.ts';
import { NetworkFailure } from '../../network/failure.ts';
import { abort, type Outgoing, sendRequest } from '../../network/request.ts';
import { NoAnswer, SessionLost } from '../failures.ts';
import type { LinkOptions } from '../link.ts';
import { correctStatus } from './http-failure.ts';

const NEW_LOGIN = 'needs a new session, as its login changed';

/** The HTTP requests of one channel. A URL may hold a secret, so no message quotes one. */
export class HttpClient {
  readonly #name: string;
  readonly #options: LinkOptions;
  readonly #authorizer: Authorizer | undefined;
  readonly #onLost: LinkOptions['onLost'];
  readonly #open = new InFlight<number, ClientRequest>();
  #lastKey = 0;
  /** The login that this channel was first used with. */
  #loginId: string | undefined;
  #isAborted = false;

  constructor(options: LinkOptions) {
    const { name, authorizer, onLost } = options;
    this.#options = options;
    this.#name = name;
    this.#authorizer = authorizer;
    this.#onLost = onLost;
    authorizer?.lookForLogin();
  }

  send(url: URL, outgoing: Outgoing): Promise<IncomingMessage> {
    return this.#authorizer ? this.#authorize(this.#authorizer, url, outgoing) : this.#request(url, outgoing);
  }

  abortAll(): void {
    this.#isAborted = true;
    for (const request of this.#open.values()) abort(request);
  }

  async #authorize(authorizer: Authorizer, url: URL, outgoing: Outgoing): Promise<IncomingMessage> {
    const isAnonymous = !authorizer.bearer;
    if (isAnonymous) {
      const response = await this.#request(url, outgoing);
      if (response.statusCode !== 401) return response;
      response.resume();
    }
    const bearer = await authorizer.engage();
    const attempt = (tokens: Tokens | undefined) => this.#sendWith(tokens, url, outgoing);
    // A session is deleted on the way out, and an exit in mid-refresh would lose a rotated token.
    if (outgoing.method === 'DELETE') return attempt(bearer.held());
    return isAnonymous ? bearer.resend(attempt) : bearer.send(attempt);
  }

  async #sendWith(tokens: Tokens | undefined, url: URL, outgoing: Outgoing): Promise<IncomingMessage> {
    // Either may have happened during the wait for a token.
    outgoing.signal?.throwIfAborted();
    if (this.#isAborted) throw unavailable(this.#name, 'was shut down');

    this.#loginId ??= tokens?.loginId;
    if (this.#loginId !== tokens?.loginId) {
      // A session belongs to the login that opened it. Calls under way may finish, but a new call needs a new session.
      this.#onLost(NEW_LOGIN);
      if (outgoing.method === 'POST' && outgoing.signal) throw new SessionLost(this.#name, NEW_LOGIN);
    }
    const authorization = tokens && { authorization: `Bearer ${tokens.access}` };
    return this.#request(url, { ...outgoing, headers: { ...outgoing.headers, ...authorization } });
  }

  async #request(url: URL, outgoing: Outgoing): Promise<IncomingMessage> {
    try {
      const response = await sendRequest(url, outgoing, this.#track);
      if (response.statusCode === 401 && outgoing.headers['mcp-session-id'])
        await correctStatus(response, this.#options);
      return response;
    } catch (error) {
      if (!(error instanceof NetworkFailure)) throw error;
      throw error.mayHaveArrived
        ? new NoAnswer(this.#name, error.message)
        : unavailable(this.#name, error.message);
    }
  }

  readonly #track = (request: ClientRequest): void => {
    if (this.#isAborted) return abort(request);
    const key = ++this.#lastKey;
    this.#open.set(key, request);
    request.on('close', () => this.#open.delete(key));
  };
}
