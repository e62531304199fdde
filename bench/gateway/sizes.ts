import type { Contender } from './contenders.ts';
import type { Gateway } from './gateway.ts';
import type { Samples } from './turns.ts';

/** Resident sizes in MB, noted while something else is measured. */
export class Sizes {
  readonly #noted = new Map<Contender, number[]>();

  note(contender: Contender, gateway: Gateway): void {
    this.#noted.set(contender, [...(this.#noted.get(contender) ?? []), gateway.memory() / 1e6]);
  }

  /** The sizes that go with these samples: none from the warm-up, and none of a contender that failed. */
  beside(samples: Samples): Samples {
    return new Map(
      Array.from(samples, ([contender, values]) => [
        contender,
        values instanceof Error ? values : (this.#noted.get(contender) ?? []).slice(-values.length),
      ]),
    );
  }
}
