import { Release } from '@toolweave/host-io';
import type { Composite } from '../catalog/composite.ts';
import type { ListWatcher } from '../catalog/list-watcher.ts';

interface Group {
  latest: Composite;
  /** The number of the request that brought `latest`. */
  arrival: number;
  readonly watchers: Set<ListWatcher>;
}

/** Has each stateless listener follow whichever config the latest request with its `configId` brings. */
export class ConfigFollowers {
  readonly #groups = new Map<string, Group>();

  add(configId: string, composite: Composite, watcher: ListWatcher): Disposable {
    const group = this.#groups.get(configId) ?? { latest: composite, arrival: 0, watchers: new Set() };
    this.#groups.set(configId, group);
    group.watchers.add(watcher);
    return new Release(() => {
      group.watchers.delete(watcher);
      if (group.watchers.size === 0) this.#groups.delete(configId);
    });
  }

  /** A request that waited long for discovery must not take listeners back to its older config. */
  observe(configId: string, composite: Composite, arrival: number): void {
    const group = this.#groups.get(configId);
    if (!group || arrival < group.arrival) return;
    group.arrival = arrival;
    if (group.latest === composite) return;
    group.latest = composite;
    for (const watcher of group.watchers) watcher.follow({ composite, access: watcher.access });
  }
}
