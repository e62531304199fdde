import { type ChildProcess, execFile } from 'node:child_process';
import { join } from 'node:path';
import { nextProcessTable } from './process-table.ts';

/** How long a child has to exit once its stdin is closed. */
export const STDIN_GRACE_MS = 1000;
/** How long a tree has to exit after TERM. */
export const TERM_GRACE_MS = 2000;
/** How long to wait for what even KILL does not end: another user's process, or one stuck in the kernel. */
export const KILL_GRACE_MS = 5000;

/** Sends TERM, then KILL, to a child's process group and whatever carries its tag. Resolves when all are gone. */
export async function endTree(
  { group, tag }: { group: number; tag: string },
  graceMs = TERM_GRACE_MS,
): Promise<void> {
  // To kill(2), the groups 0 and 1 mean our own group and every process.
  if (!(group > 1) || tag === '') return;
  const killAt = performance.now() + graceMs;
  const giveUpAt = killAt + KILL_GRACE_MS;
  const asked = new Set<number>();
  let groupExists = true;

  /** What to signal, as kill(2) takes it: the group if it has a live member, and each process that left it. */
  async function findTargets(): Promise<number[]> {
    const table = await nextProcessTable();
    // A group that has vanished is forgotten, since its number can be given out again.
    groupExists &&= signal(-group, 0);
    const groupLives = groupExists && (table?.some((one) => one.group === group) ?? true);
    const strays = table?.filter((one) => one.group !== group && one.tags.includes(tag)) ?? [];
    return [...(groupLives ? [-group] : []), ...strays.map(({ pid }) => pid)];
  }

  // One empty reading is not proof: it can miss a process that is in the middle of a fork or an exec.
  for (let emptyReadings = 0; emptyReadings < 2 && performance.now() < giveUpAt; ) {
    const targets = await findTargets();
    emptyReadings = targets.length === 0 ? emptyReadings + 1 : 0;
    for (const target of targets) {
      if (performance.now() >= killAt) signal(target, 'SIGKILL');
      // Only once, since many programs take a second TERM as an order to skip their cleanup.
      else if (!asked.has(target)) signal(target, 'SIGTERM');
      asked.add(target);
    }
  }
}

/** Windows has no groups to signal. The full path keeps a project's own taskkill.exe from being run. */
export function endWindowsTree(child: ChildProcess): void {
  // A process id can be given out again as soon as its process has ended.
  if (child.exitCode !== null || child.signalCode !== null) return;
  const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  execFile(taskkill, ['/pid', `${child.pid}`, '/T', '/F'], { windowsHide: true }, (error) => {
    if (error) child.kill();
  });
}

function signal(target: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, name);
  } catch {
    // It has just ended, or is not ours to signal.
    return false;
  }
}
