import { equal, ok } from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Client, type Tool } from './client.ts';
import type { Contender } from './contenders.ts';
import { argvOf, cpuOf, memoryOf, peakOf, resetPeak, sum, treeOf } from './processes.ts';
import type { Programs } from './programs.ts';
import { type Echoes, openEchoes } from './servers.ts';

const START_MS = 60_000;
/** Seldom, since a gateway pays for each question that it is asked while it starts. */
const POLL_MS = 500;
/** A connection to a port that is not open yet costs the gateway nothing. */
const KNOCK_MS = 50;
/** Garbage that work leaves is collected on other threads, and counts too. */
export const SETTLE_MS = 50;

export interface Stage {
  folder: string;
  programs: Programs;
}

/** A contender that runs, with a client that has listed its tools and made one call. */
export interface Gateway extends Disposable {
  /** Calls the echo tool, and checks the answer. */
  echo(text: string, times?: number): Promise<void>;
  list(): Promise<Tool[]>;
  /** The microseconds of CPU that its processes have used, without the servers'. */
  cpu(): number;
  memory(): number;
  /** How far its resident memory rises during `work`, at the most. */
  growthIn(work: () => Promise<void>): Promise<number>;
}

export async function startGateway(contender: Contender, echoes: Echoes, stage: Stage): Promise<Gateway> {
  const { folder, programs } = stage;
  const home = mkdtempSync(join(folder, 'home-'));
  using stack = new DisposableStack();
  const transport = contender.fronts === 'urls' ? 'http' : echoes.transport;
  const servers = await openEchoes({ ...echoes, transport }, programs, stack);
  const port = await freePort();
  const child = spawn(
    contender.program ?? process.execPath,
    contender.prepare({ port, home, servers, programs }),
    {
      cwd: home,
      env: { ...cleanEnvironment(home), ...contender.env?.(home) },
      stdio: ['pipe', 'ignore', 'ignore'],
    },
  );
  await once(child, 'spawn');
  const { pid } = child;
  ok(pid);
  const daemons = () => contender.daemons?.(home) ?? [];
  const own = () => ownProcesses([pid, ...daemons()], programs);

  // The echo servers end with their input.
  stack.defer(() => void child.kill('SIGKILL'));
  stack.defer(() => daemons().forEach((daemon) => process.kill(daemon, 'SIGKILL')));
  const client = stack.use(new Client(port, contender.dialect, contender.path));
  const listed = () => client.listTools();

  await until(() => accepts(port), `${contender.name} did not listen`, KNOCK_MS);
  // mcp-hub listens before it can serve, and lists nothing until its servers have answered.
  await until(
    () =>
      client.connect().then(
        () => true,
        () => false,
      ),
    `${contender.name} took no client`,
  );
  const expected = contender.fronts === 'one-command' || contender.role === 'floor' ? 1 : servers.length;
  async function findEcho(): Promise<string | undefined> {
    const names = (await listed()).map(({ name }) => name).filter((name) => /^(s\d+__?)?echo$/.test(name));
    return names.length === expected ? names.sort()[0] : undefined;
  }
  const name = await until(findEcho, `${contender.name} did not list each server's echo tool`);

  async function echo(text: string, times?: number): Promise<void> {
    const { content } = await client.request('tools/call', { name, arguments: { text, times } });
    equal(content?.length, 1);
    ok(content[0]?.text === text.repeat(times ?? 1), `${contender.name} gave a wrong answer`);
  }
  await echo('first');

  const started = stack.move();
  return {
    echo,
    list: listed,
    cpu: () => sum(own().map(cpuOf)),
    memory: () => sum(own().map(memoryOf)),
    async growthIn(work) {
      const pids = own();
      pids.forEach(resetPeak);
      const before = sum(pids.map(memoryOf));
      await work();
      await pause(SETTLE_MS);
      return sum(pids.map(peakOf)) - before;
    },
    [Symbol.dispose]: () => started.dispose(),
  };
}

export function cleanEnvironment(home: string): NodeJS.ProcessEnv {
  return { PATH: process.env.PATH, HOME: home, TMPDIR: home };
}

/** A gateway's processes, without the servers. */
export function ownProcesses(roots: number[], programs: Programs): number[] {
  return treeOf(roots).filter((pid) => argvOf(pid)[1] !== programs.echo);
}

async function until<T>(
  attempt: () => Promise<T | false | undefined>,
  failure: string,
  everyMs = POLL_MS,
): Promise<T> {
  for (const giveUpAt = performance.now() + START_MS; performance.now() < giveUpAt; await pause(everyMs)) {
    const outcome = await attempt();
    if (outcome) return outcome;
  }
  throw new Error(failure);
}

function accepts(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

async function freePort(): Promise<number> {
  await using server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  // A listening TCP server has this form of address.
  return (server.address() as AddressInfo).port;
}
