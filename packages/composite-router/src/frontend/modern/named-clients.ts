import type { Dispatcher } from '../../dispatch/dispatcher.ts';
import { RouterError } from '../../error.ts';
import type { Client } from '../../exchange/request.ts';
import { KeptMap } from '../../limits/kept-map.ts';
import { principalOf, type Tenant } from '../../tenants/tenant.ts';

/** How many clients that gave way at `maxSessions` are remembered, to be told if they come back. */
const MAX_EVICTED = 10_000;

type Named = Client & { readonly id: string };

const AWAY = 'was stopped, as this client had been away for longer than sessionTimeout';

/**
 * The stateless clients that name themselves. Nothing says when one has ended, so its
 * links close after `sessionTimeout`. The client itself is kept, to be told of that.
 */
export class NamedClients {
  readonly #dispatcher: Dispatcher;
  readonly #current: KeptMap<Named>;
  readonly #evicted: KeptMap<Named>;

  constructor(dispatcher: Dispatcher) {
    this.#dispatcher = dispatcher;
    const { maxSessions, sessionTimeout } = dispatcher.config;
    const what = `limit of ${maxSessions} named clients (maxSessions)`;
    const both = {
      refusal: () => new RouterError('LIMIT_EXCEEDED', `The ${what} is reached`),
      idleMs: sessionTimeout,
      // A task, or a call that waits for an answer, may still hold some of its links.
      onIdle: (client: Named) => (dispatcher.clients.evict(client, AWAY) ? 'keep' : 'ask-again'),
    };
    this.#evicted = new KeptMap({ ...both, limit: MAX_EVICTED, end() {} });
    this.#current = new KeptMap({
      ...both,
      limit: maxSessions,
      end: (client, gaveWay) => {
        if (!gaveWay) return;
        this.#evicted.add(client.id, { caller: client.caller }, () => client);
        void dispatcher.clients.release(client, `was stopped to make room, at the ${what}`);
      },
    });
  }

  /** The client of this name under the tenant's caller. It counts as in use until the result is disposed. */
  use(tenant: Tenant, name: string): Disposable & { client: Client } {
    const id = principalOf(tenant, name) + (tenant.project ?? '');
    const entry = this.#current.entries.get(id) ?? this.#add(id, tenant, name);
    return { client: entry.value, [Symbol.dispose]: this.#current.use(entry) };
  }

  close(): void {
    void this.#current.close();
    void this.#evicted.close();
  }

  #add(id: string, tenant: Tenant, name: string) {
    const { caller } = tenant;
    const evicted = this.#evicted.entries.get(id);
    const client = evicted?.value ?? { id, name, caller, principal: principalOf(tenant, name) };
    const entry = this.#current.add(id, { caller }, () => client);
    if (evicted) void this.#evicted.drop(evicted);
    this.#dispatcher.clients.connect(client, 'named');
    return entry;
  }
}
