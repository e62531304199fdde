import { Readable } from 'node:stream';
import { type Pacing, readPaced } from '../lines/paced.ts';

/** Above what a pipe can hold when its writer exits, and a bound on a descendant that writes on. */
const MAX_BYTES_AFTER_EXIT = 4 * 1024 * 1024;

/** One of a child's output pipes, as a stream that can end before the pipe does. */
interface Output {
  stream: Readable;
  /** Reads on without waiting for the consumer, and resolves when the pipe closes. */
  drain(): Promise<void>;
  /** Ends the stream. Whatever descendants write from now on is discarded. */
  end(): void;
}

/**
 * Stands between a pipe and its consumer. Node discards a pipe's data if nobody is
 * listening yet, and a descendant can hold the pipe open long after the child has gone.
 */
export function relayOutput(pipe: Readable, pacing?: Pacing): Output {
  let state: 'running' | 'draining' | 'ended' = 'running';
  let allowance = MAX_BYTES_AFTER_EXIT;
  const closed = new Promise<void>((resolve) => pipe.once('close', resolve));
  const stream = new Readable({ read: () => reader.resume() });
  const reader = readPaced(pipe, deliver, pacing);

  function deliver(slice: Buffer): void {
    if (state === 'ended' || stream.destroyed) return;
    if (!stream.push(slice)) reader.pause();
    if (state === 'draining') allowance -= slice.length;
    if (allowance < 0) end();
  }

  function end(): void {
    reader.hurry();
    if (state !== 'ended') stream.push(null);
    state = 'ended';
  }

  void reader.ended.then(end);
  stream.once('close', () => reader.hurry());

  return {
    stream,
    end,
    drain() {
      if (state === 'running') state = 'draining';
      reader.hurry();
      return closed;
    },
  };
}
