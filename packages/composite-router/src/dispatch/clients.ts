import { ignore } from '@toolweave/host-io';
import type { Events } from '../exchange/events.ts';
import type { Client, SessionChange } from '../exchange/request.ts';
import type { LinkPool } from '../links/pool.ts';

/** How a client came: by an HTTP session, as stateless requests under a name, over stdio, or as a `toolSource`. */
export type ClientKind = 'session' | 'named' | 'stdio' | 'source';

/** The clients that outlast a request, from `connect` until `release`, and what becomes of their links. */
export class Clients {
  readonly #kinds = new Map<Client, ClientKind>();
  readonly #pool: LinkPool;
  readonly #events: Events;

  constructor(pool: LinkPool, events: Events) {
    this.#pool = pool;
    this.#events = events;
  }

  get kinds(): ReadonlyMap<Client, ClientKind> {
    return this.#kinds;
  }

  /** Keeps a client's children past their `idleTimeout` while it has a stream open. */
  hold(client: Client): Disposable {
    return this.#pool.hold(client);
  }

  tell(client: Client, change: SessionChange): void {
    for (const slot of this.#pool.slotsOf(client)) {
      Promise.resolve(slot.link(slot.retired)).then((link) => link.tell(change), ignore);
    }
  }

  connect<Known extends Client>(client: Known, kind: ClientKind): Known {
    client.end = new AbortController();
    this.#kinds.set(client, kind);
    this.#events.announce('clients', () => ({ count: this.#kinds.size }));
    return client;
  }

  /** Closes the links of a client that has gone. If it may come back, `reason` is what it is told then. */
  async release(client: Client, reason?: string): Promise<void> {
    if (this.#kinds.delete(client)) this.#events.announce('clients', () => ({ count: this.#kinds.size }));
    client.end?.abort();
    const slots = this.#pool.slotsOf(client);
    if (reason) for (const slot of slots) slot.lose(reason);
    await Promise.all(slots.map((slot) => slot.close()));
  }

  /** Closes a client's idle links. If it comes back, it is told `reason`. True if it has no link left. */
  evict(client: Client, reason: string): boolean {
    for (const slot of this.#pool.slotsOf(client)) if (slot.isIdle) slot.lose(reason);
    return this.#pool.slotsOf(client).length === 0;
  }
}
