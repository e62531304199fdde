import { type ChildProcess, execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createRpcPeer } from '@toolweave/host-io';
import { dial } from '../../src/client/dial.ts';
import { socketPath } from '../../src/places.ts';
import { DAEMON, DROP_IN, odd } from './programs.ts';

export type User = ReturnType<typeof createUser>;

type Run = Promise<{ code: number | null; stdout: string; stderr: string }> & { child: ChildProcess };

/** A user with a scratch home, a clean environment, a project and these servers. */
export function createUser(servers: object = { odd: odd() }, variables = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'tw-')));
  const project = join(home, 'project');
  const env = {
    HOME: home,
    TMPDIR: home,
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    LANG: 'C.UTF-8',
    DO_NOT_TRACK: '1',
    NO_UPDATE_NOTIFIER: '1',
    // Should a test be killed, its daemon stops by itself.
    TOOLWEAVE_NVIM_IDLE: '60',
    ...variables,
  };
  /** What must end before the home is removed, such as editors. */
  const belongings = new AsyncDisposableStack();

  function write(path: string, content: object | string): string {
    const file = join(home, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
    return file;
  }

  function run(program: string, args: string[], { cwd = project, env: more = {} } = {}): Run {
    const { promise, resolve } = Promise.withResolvers<Awaited<Run>>();
    const child = execFile(program, args, { cwd, env: { ...env, ...more } }, (_, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    return Object.assign(promise, { child });
  }

  async function stopDaemon(): Promise<void> {
    const socket = await dial(await socketPath(env));
    // One that is stopping already hangs up.
    if (socket) await Promise.allSettled([createRpcPeer({ input: socket, output: socket }).request('stop')]);
  }

  const entries = () =>
    readFileSync(join(home, 'journal'), 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => line.split(' '));

  const configure = (mcpServers: object) => write('.mcporter/mcporter.json', { mcpServers });
  mkdirSync(project);
  write('journal', '');
  configure(servers);

  return {
    home,
    project,
    env,
    belongings,
    write,
    configure,
    run,
    stopDaemon,
    cli: (args: string[], options = {}) => run(process.execPath, [DAEMON, ...args], options),
    dropIn: (args: string[], options = {}) => run(process.execPath, [DROP_IN, ...args], options),
    /** All that has happened to the odd servers, in order. */
    events: () => entries().map(([event]) => event),
    /** The pids of the odd servers to which `wanted` has happened, once for each time. */
    journal: (wanted: string) => entries().flatMap(([event, pid]) => (event === wanted ? [Number(pid)] : [])),
    /** The tools that the odd servers run from now on, and `cancelled` for each cancellation. */
    listen() {
      const calls = () => this.events().filter((event) => event !== 'start' && event !== 'list');
      const before = calls().length;
      return () => calls().slice(before);
    },
    /** Stops the daemon too, unless it lives in another user's home. */
    async close() {
      await belongings.disposeAsync();
      if ((await socketPath(env)).startsWith(home)) await stopDaemon();
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
