import type { Events, ServerState } from '../exchange/events.ts';
import type { Discovery } from './discovery.ts';
import type { CatalogSnapshot } from './snapshot.ts';

/** Which project or host's config a server belongs to. It is empty for the default config. */
export type Origin = Pick<ServerState, 'project' | 'config'>;

/** The states of one config's servers, as a host sees them. Each change is announced once. */
export class ServerStates {
  readonly #origin: Origin;
  readonly #events: Events;
  /** The state that each server was last announced in. */
  readonly #announced = new Map<string, ServerState['state']>();

  constructor(origin: Origin, events: Events) {
    this.#origin = origin;
    this.#events = events;
  }

  of({ state, server: { name, links } }: Discovery, snapshot: CatalogSnapshot | undefined): ServerState {
    const failure =
      'error' in state ? state.error : (links.restarts.failure ?? snapshot?.conflicts.get(name));
    const error = failure && { code: failure.code, message: links.mask(failure.message) };
    const outcome = error ? 'failed' : state.status === 'starting' ? 'starting' : 'ready';
    return { name, ...this.#origin, state: outcome, ...(error && { error }) };
  }

  announce(now: ServerState): void {
    if (this.#announced.get(now.name) !== now.state) this.#events.announce('server', () => now);
    this.#announced.set(now.name, now.state);
  }

  announceRemoved(kept: ReadonlyMap<string, Discovery>): void {
    for (const name of new Set(this.#announced.keys()).difference(kept)) {
      this.#announced.delete(name);
      this.#events.announce('server', () => ({ name, ...this.#origin, state: 'removed' }));
    }
  }
}
