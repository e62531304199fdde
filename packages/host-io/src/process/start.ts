import { resolve } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import crossSpawn from 'cross-spawn';
import type { Pacing } from '../lines/paced.ts';
import { within } from '../waits.ts';
import { endTree, endWindowsTree, STDIN_GRACE_MS } from './end-tree.ts';
import { childEnvironment, inherited } from './environment.ts';
import { newTag } from './marker.ts';
import { createMask } from './mask.ts';
import { notedSecretsIn } from './noted-secrets.ts';
import { relayOutput } from './output.ts';
import { findSecrets, type SecretSources } from './secrets.ts';
import { explainStartFailure } from './start-error.ts';
import { drainStderr } from './stderr.ts';
import { ensureWatchdog, watch } from './watchdog.ts';

/** What to run. No shell is involved. */
export interface ProcessOptions {
  command: string;
  args?: readonly string[];
  cwd?: string;
  /** Variables to set. They win over the baseline and `inheritEnv`. */
  env?: Record<string, string>;
  /** Variables of our own environment to pass on, beyond the baseline. */
  inheritEnv?: readonly string[];
  /** Gets each line of stderr that is not blank, with secrets masked. It must not throw. */
  onStderr?: (line: string) => void;
  /** A longer line of stderr is dropped whole, where otherwise its first 4 KiB are kept. */
  maxStderrLineBytes?: number;
  /** Arguments and variables that reach the child some other way, such as its stdin. Their secrets are masked too. */
  forwarded?: SecretSources;
  /** How long `close` waits between TERM and KILL. The default, and the watchdog's wait, is 2 s. */
  termGraceMs?: number;
  /** Leaves the child unmarked, so that what leaves its process group, such as an ssh master, outlives it. */
  spareDaemons?: boolean;
  /** Tells a flood on stdout from wanted output. Without it, any burst of lines is slowed. */
  pacing?: Pacing;
}

/** How a child ended: with an exit code, or by a signal. */
export interface ProcessExit {
  code: number | null;
  signal: string | null;
}

/** A running child, which owns every process that it starts. */
export interface SupervisedProcess extends AsyncDisposable {
  pid: number;
  /** A write that fails tells its callback, and is never an unhandled error. */
  stdin: Writable;
  /** Keeps its data until it is read, and ends when the child does. */
  stdout: Readable;
  /** Resolves once the child has exited and its output is delivered. The rest of its tree is then ended. */
  exited: Promise<ProcessExit>;
  /** The end of stderr, with secrets masked. */
  stderrTail(): string;
  /** Hides this child's secrets in any text. */
  mask(text: string): string;
  /** Closes stdin, then sends TERM, then KILL. Resolves when the whole tree is gone. */
  close(): Promise<void>;
}

/** How long a descendant may keep the pipes open after the child has exited. */
const DRAIN_MS = 100;
const IS_WINDOWS = process.platform === 'win32';

/** Starts a child whose whole tree ends when it is closed, when it exits and when we die. */
export async function startProcess(options: ProcessOptions): Promise<SupervisedProcess> {
  const tag = newTag();
  const given = { ...inherited(options.inheritEnv ?? []), ...options.env };
  const mask = createMask([
    ...findSecrets({ args: options.args, env: given }),
    ...findSecrets(options.forwarded ?? {}),
    ...[options.command, options.cwd ?? ''].flatMap(notedSecretsIn),
  ]);
  const { child, pid, exit, endOnWindows, unwatch } = await spawnChild(options, given, tag).catch(
    async (failure) => {
      throw await explainStartFailure(failure, options.command, options.cwd);
    },
  );

  child.stdin.on('error', () => {});
  const stdout = relayOutput(child.stdout, options.pacing);
  const stderr = relayOutput(child.stderr, {
    isFlooding: () => true,
    isBehind: () => false,
    maxLineBytes: 0,
  });
  const stderrTail = drainStderr(stderr.stream, mask, options.onStderr, options.maxStderrLineBytes);

  const exited = exit.then(async (status) => {
    await within(DRAIN_MS, Promise.all([stdout.drain(), stderr.drain()]));
    // If the loop was busy all that time, this turn reads what the pipes hold; the next delivers the ends.
    await setImmediate();
    stdout.end();
    stderr.end();
    await setImmediate();
    return status;
  });

  async function end(): Promise<void> {
    child.stdin.end();
    await within(STDIN_GRACE_MS, exited);
    if (IS_WINDOWS) endOnWindows();
    else await endTree({ group: pid, tag }, options.termGraceMs);
    unwatch();
    await within(STDIN_GRACE_MS, exited);
    for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.destroy();
  }

  let ending: Promise<void> | undefined;
  const close = () => (ending ??= end());
  void exited.then(close);

  return {
    pid,
    stdin: child.stdin,
    stdout: stdout.stream,
    exited,
    stderrTail,
    mask: mask.whole,
    close,
    [Symbol.asyncDispose]: close,
  };
}

async function spawnChild(
  { command, args = [], cwd = '.', spareDaemons }: ProcessOptions,
  given: Record<string, string>,
  tag: string,
) {
  const directory = resolve(cwd);
  ensureWatchdog();
  // This is Node's `spawn`. On Windows it also finds and quotes a command such as npx.cmd.
  const child = crossSpawn(command, args, {
    cwd: directory,
    env: childEnvironment(directory, given, spareDaemons ? undefined : tag),
    // Gives the child a process group of its own.
    detached: !IS_WINDOWS,
    windowsHide: true,
  });
  const failure = new Promise<Error>((settle) => child.on('error', settle));
  const { pid, stdin, stdout, stderr } = child;
  if (pid === undefined || !stdin || !stdout || !stderr) throw await failure;
  const exit = new Promise<ProcessExit>((settle) => {
    child.once('exit', (code, signal) => settle({ code, signal }));
    // On Windows, a command that is not found ends with an error in place of its exit.
    child.on('error', () => child.exitCode !== null && settle({ code: child.exitCode, signal: null }));
  });
  const endOnWindows = () => endWindowsTree(child);
  return { child: { stdin, stdout, stderr }, pid, exit, endOnWindows, unwatch: watch(pid) };
}
