// What an editor's window waits for: a gateway over stdio, from its start to the answer to its first list.
import { equal, ok } from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { firstList } from '../rig/first-list.ts';
import { type Contender, toolweaveWith } from './contenders.ts';
import { cleanEnvironment, ownProcesses, type Stage } from './gateway.ts';
import { cpuOf, sum } from './processes.ts';
import { openEchoes } from './servers.ts';

const SERVERS = 10;
const TOOLS = 10;

const ours: Omit<Contender, 'name'> = {
  role: 'ours',
  dialect: 'legacy',
  prepare: ({ home, servers }) => [...toolweaveWith(home, servers), '--transport', 'stdio'],
};
/** It has run once in its home folder, and so has Node's compile cache. */
const LATER: Contender = { ...ours, name: 'toolweave, later start' };

export const OVER_STDIO: Contender[] = [
  {
    name: 'floor',
    role: 'floor',
    dialect: 'legacy',
    prepare: ({ programs, servers }) => [programs.stdioFloor, JSON.stringify(servers)],
  },
  { ...ours, name: 'toolweave, first start' },
  LATER,
];

/** Gives the milliseconds of CPU that the gateway has used by then, without the servers'. */
export async function cpuToFirstList(contender: Contender, { folder, programs }: Stage): Promise<number> {
  using stack = new DisposableStack();
  const home = mkdtempSync(join(folder, 'home-'));
  const servers = await openEchoes({ transport: 'stdio', count: SERVERS, tools: TOOLS }, programs, stack);
  const args = contender.prepare({ port: 0, home, servers, programs });

  async function run(): Promise<number> {
    using child = spawn(process.execPath, args, {
      cwd: home,
      env: cleanEnvironment(home),
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    ok(child.pid, `${contender.name} did not start`);
    const tools = await firstList(child);
    const cpu = sum(ownProcesses([child.pid], programs).map(cpuOf));
    equal(tools.length, contender.role === 'floor' ? TOOLS : SERVERS * TOOLS);
    child.stdin.end();
    await once(child, 'exit');
    return cpu / 1000;
  }

  if (contender === LATER) await run();
  return await run();
}
