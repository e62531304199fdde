/**
 * A map of things that come and go with each call. A busy `Map` outgrows table after table, and each
 * old one still points to its entries and to the next, so V8 keeps every finished call until a full
 * collection. Here an entry is a box, which is emptied when it goes. `npm run bench -- stdio` shows the gain.
 */
export class InFlight<K extends string | number, V extends object> {
  readonly #boxes = new Map<K, { value: V | undefined }>();

  get size(): number {
    return this.#boxes.size;
  }

  has(key: K): boolean {
    return this.#boxes.has(key);
  }

  get(key: K): V | undefined {
    return this.#boxes.get(key)?.value;
  }

  set(key: K, value: V): void {
    this.#boxes.set(key, { value });
  }

  delete(key: K): boolean {
    const box = this.#boxes.get(key);
    if (box) box.value = undefined;
    return this.#boxes.delete(key);
  }

  /** Oldest first. */
  *entries(): Generator<[K, V]> {
    for (const [key, { value }] of this.#boxes) if (value) yield [key, value];
  }

  values(): IteratorObject<V> {
    return this.entries().map(([, value]) => value);
  }
}
