import type { Writable } from 'node:stream';
import { onAbort } from '@toolweave/host-io';
import { Frame } from '@toolweave/tool-catalog/json';
import { RouterError } from '../../error.ts';
import { SMALL_BYTES } from '../../limits/hold.ts';
import type { Room } from '../../limits/intake.ts';
import type { Delivery } from '../channel.ts';

interface Line {
  readonly frame: Frame;
  readonly signal?: AbortSignal | undefined;
  unwatch?: (() => void) | undefined;
}

/** Writes lines to a child in turn. A request that is cancelled before its turn is never written. */
export class StdinQueue {
  readonly #stdin: Writable;
  readonly #name: string;
  readonly #room: Room;
  readonly #stopChild: () => void;
  readonly #waiting = new Set<Line>();
  /** The size of the waiting lines that no running request accounts for. */
  readonly #unowned;

  constructor(stdin: Writable, name: string, room: Room, stopChild: () => void) {
    this.#stdin = stdin;
    this.#name = name;
    this.#room = room;
    this.#stopChild = stopChild;
    this.#unowned = room.account.hold(room.owner, 'work', stopChild);
    stdin.on('drain', () => this.#drain());
    stdin.on('close', () => this.#drain());
  }

  send(message: Frame, call: Delivery['call']): void {
    const line: Line = { frame: new Frame([message, '\n']), signal: call?.signal };
    if (this.#waiting.size === 0 && !this.#stdin.writableNeedDrain) return this.#write(line, call?.isAlone);
    if (line.signal) line.unwatch = onAbort(line.signal, () => this.#waiting.delete(line));
    else if (this.#unowned.size <= this.#room.account.maxMessageBytes) this.#count(line.frame.heldBytes);
    else throw new RouterError('LIMIT_EXCEEDED', `Server "${this.#name}" is not reading its input`);
    this.#waiting.add(line);
  }

  #drain(): void {
    for (const line of this.#waiting) {
      if (this.#stdin.writableNeedDrain) return;
      this.#waiting.delete(line);
      if (line.unwatch) line.unwatch();
      else this.#count(-line.frame.heldBytes);
      this.#write(line);
    }
  }

  #write({ frame, signal }: Line, isAlone = false): void {
    const stdin = this.#stdin;
    if (!stdin.writable) return;
    // Requests that arrive together leave in one write, and wake the child once. A lone one would wait in vain.
    if (!isAlone && !stdin.writableCorked) {
      stdin.cork();
      setImmediate(() => stdin.uncork());
    }
    for (const piece of frame.pieces) stdin.write(piece);
    if (!signal || frame.size <= SMALL_BYTES) return;

    // A line that is half written must be finished even if its request is cancelled, so from then on it is counted by
    // itself.
    const { heldBytes } = frame;
    const hold = this.#room.account.hold(this.#room.owner, 'output', this.#stopChild);
    const unwatch = onAbort(signal, () => {
      hold.moved();
      hold.resize(heldBytes);
    });
    stdin.write('', () => {
      unwatch();
      hold.resize(0);
    });
  }

  #count(change: number): void {
    this.#unowned.resize(Math.max(this.#unowned.size + change, 0));
  }
}
