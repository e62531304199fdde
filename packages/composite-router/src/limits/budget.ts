import type { Logger } from '@toolweave/tool-catalog';
import { InFlight } from '../in-flight.ts';
import { isSameOwner, nextToGiveWay, type Owner, Shares } from './fair-share.ts';
import { Hold, type HoldKind, SMALL_BYTES, STALLED_MS } from './hold.ts';

/** The budget is at least this many times `maxMessageBytes`, so that the largest message can always be read. */
export const MIN_MESSAGES = 4;
const DEFAULT_BYTES = 256 * 1024 * 1024;
/** The rest of each account is kept for small messages. */
const LARGE_SHARE = 7 / 8;
const MAX_WAIT_MS = 60_000;
/** What is busy gets this long to end by itself, before it gives way to a message that waits. */
const BUSY_MS = 30_000;
const REVIEW_MS = 250;
const MAX_TAKEN_AT_ONCE = 16;
/** Replaces `STALLED_MS` where a client that has stopped reading would delay other clients, or its own servers. */
const BRIEF_STALL_MS = 1000;
const WARN_EVERY_MS = 10_000;

/**
 * `maxBufferedBytes`, as two accounts of half each. Requests are held until they are answered, so they
 * must never take the room that their answers need.
 */
export interface Budget {
  readonly requests: Account;
  readonly answers: Account;
}

export function createBudget(
  config: { maxMessageBytes: number; maxBufferedBytes?: number | undefined },
  logger: Logger,
): Budget {
  const { maxMessageBytes, maxBufferedBytes = Math.max(DEFAULT_BYTES, MIN_MESSAGES * maxMessageBytes) } =
    config;
  const account = () => new Account(maxBufferedBytes, maxMessageBytes, logger);
  return { requests: account(), answers: account() };
}

/** A reader's request for more room for the message that it is reading. */
export interface Claim {
  readonly hold: Hold;
  readonly size: number;
  /** Whether that is known to be enough for the whole message. */
  readonly isFinal: boolean;
  /** Whether other callers' messages are behind this one, in the same stream. */
  readonly isShared: boolean;
  readonly onGranted: () => void;
}

/** The messages in memory in one direction. Large ones wait for room, and small ones never do. */
export class Account {
  readonly maxMessageBytes: number;
  /** Completes a sentence about a message that was refused or dropped. */
  readonly shortage: string;
  readonly #capacity: number;
  readonly #logger: Logger;
  readonly #holds = new InFlight<number, Hold>();
  readonly #waiting = new Map<Hold, Claim & { since: number }>();
  /** The messages being read that may need more than they hold. */
  readonly #growing = new Set<Hold>();
  readonly #backlogs = new Set<Hold>();
  #used = 0;
  #timer: NodeJS.Timeout | undefined;
  #warnedAt = -Infinity;

  constructor(maxBufferedBytes: number, maxMessageBytes: number, logger: Logger) {
    this.maxMessageBytes = maxMessageBytes;
    this.shortage = `found no room within the limit of ${maxBufferedBytes} bytes for all messages (maxBufferedBytes)`;
    this.#capacity = maxBufferedBytes / 2;
    this.#logger = logger;
  }

  /** An empty hold. */
  hold(owner: Owner, kind: HoldKind, drop: () => void): Hold {
    return new Hold(this, owner, kind, drop);
  }

  /** True if there is room now. Otherwise the claim is granted later, or its hold gives way. */
  claim(claim: Claim): boolean {
    if (this.#grant(claim)) return true;
    claim.hold.isWaiting = true;
    this.#waiting.set(claim.hold, { ...claim, since: performance.now() });
    this.#timer ??= setTimeout(() => this.#review(), REVIEW_MS);
    return false;
  }

  withdraw(hold: Hold): void {
    hold.isWaiting = false;
    this.#waiting.delete(hold);
  }

  /** Whether a client has output waiting that it is still reading. */
  isBehind(owner: Owner): boolean {
    for (const hold of this.#backlogs)
      if (isSameOwner(hold.owner, owner) && hold.hasMovedWithin(BRIEF_STALL_MS)) return true;
    return false;
  }

  record(hold: Hold, before: number): void {
    const { size, kind } = hold;
    this.#used += size - before;
    if (before === 0) this.#holds.set(hold.id, hold);
    else if (size === 0) this.#holds.delete(hold.id);
    if (kind === 'input') this.#growing.delete(hold);
    if (kind === 'output' || kind === 'stdout') this.#backlogs[size > 0 ? 'add' : 'delete'](hold);

    // Deferred, since a message that has just been read is about to be counted again by whoever handles it.
    if (before - size > SMALL_BYTES && this.#waiting.size > 0) setImmediate(() => this.#admit());
    while (size > before && this.#used > this.#capacity) this.#take(nextToGiveWay(this.#newestFirst()));
  }

  /**
   * Messages of unknown length could fill the account between them, with none complete. So they grow
   * freely only within a part of it, and beyond that each takes room for the largest message there can be.
   */
  #grant({ hold, size, isFinal }: Claim): boolean {
    const limit = this.#capacity * LARGE_SHARE;
    let growing = size;
    for (const other of this.#growing) if (other !== hold) growing += other.size;
    const isGrowing = !isFinal && growing <= (limit - this.maxMessageBytes) / 2;
    const granted = isFinal || isGrowing ? size : this.maxMessageBytes;
    if (this.#used - hold.size + granted > limit) return false;
    hold.moved();
    hold.since = performance.now();
    hold.resize(granted);
    if (isGrowing) this.#growing.add(hold);
    return true;
  }

  /** Grants the claims that fit, beginning with whoever holds the least. Gives the first that does not. */
  #admit() {
    const shares = new Shares(this.#notWaiting());
    const claims = [...this.#waiting.values()].sort((a, b) => shares.lead(a.hold.owner, b.hold.owner));
    for (const claim of claims) {
      if (this.#waiting.get(claim.hold) !== claim || !this.#grant(claim)) continue;
      this.withdraw(claim.hold);
      claim.onGranted();
    }
    return claims.find((claim) => this.#waiting.get(claim.hold) === claim);
  }

  #review(): void {
    for (
      let taken = 0, next = this.#admit();
      next && taken < MAX_TAKEN_AT_ONCE;
      taken++, next = this.#admit()
    ) {
      const { hold, size, isShared, since } = next;
      const stalledMs = isShared ? BRIEF_STALL_MS : STALLED_MS;
      const largestFirst = this.#notWaiting()
        .sort((a, b) => b.size - a.size)
        .map((held) => ({ held, owner: held.owner, size: held.size, isBusy: !held.isIdleAfter(stalledMs) }));
      const victim = nextToGiveWay(largestFirst, { owner: hold.owner, size: size - hold.size });
      if (!victim) break;
      const now = performance.now();
      if (victim.isBusy && (now - since < STALLED_MS || now - victim.held.since < BUSY_MS)) break;
      this.#take(victim.held);
    }
    for (const { hold, since } of this.#waiting.values())
      if (performance.now() - since > MAX_WAIT_MS) this.#take(hold);
    this.#timer = this.#waiting.size > 0 ? this.#timer?.refresh() : undefined;
  }

  #take(hold: Hold | undefined): void {
    if (!hold) return;
    if (performance.now() - this.#warnedAt > WARN_EVERY_MS) {
      this.#warnedAt = performance.now();
      this.#logger.warn({ caller: hold.owner.caller?.id }, `Dropped a message that ${this.shortage}`);
    }
    this.withdraw(hold);
    hold.giveWay();
  }

  /**
   * The part of a message that was read before it had to wait does not count against it, neither in the queue nor
   * at the limit.
   */
  #notWaiting(): Hold[] {
    return this.#newestFirst().filter((hold) => !hold.isWaiting);
  }

  #newestFirst(): Hold[] {
    return [...this.#holds.values()].reverse();
  }
}
