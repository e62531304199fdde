import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, vi } from 'vitest';

export const root = join(import.meta.dirname, '../../../..');
export const bin = join(root, 'apps/aggregator/dist/bin.js');
/** The default is in each workspace's own temporary folder, where it would never be warm. */
const NODE_COMPILE_CACHE = join(root, 'apps/aggregator/node_modules/.cache/compiled');

export const gated = (...args: string[]) => ({
  name: 'gated',
  command: process.execPath,
  args: [fileURLToPath(new URL('./gated-server.ts', import.meta.url)), ...args],
});

/** A server that starts at once, with these tools. */
export const plain = (name: string, ...tools: string[]) => ({ name, ...plainEntry(...tools) });
export const plainEntry = (...tools: string[]) => ({
  command: process.execPath,
  args: [fileURLToPath(new URL('./plain-server.ts', import.meta.url)), ...tools],
});

/** A scratch folder with a toolweave.yaml, in which to run the built command. */
export function workspace(config: object = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'toolweave-command-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  function write(name: string, data: string | object = '') {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof data === 'string' ? data : JSON.stringify(data));
  }
  const has = (name: string) => existsSync(join(folder, name));
  write('toolweave.yaml', JSON.stringify({ listen: '127.0.0.1:0', servers: [gated()], ...config }));

  const PATH = [dirname(process.execPath), process.env.PATH].join(delimiter);
  const baseEnv = {
    PATH,
    HOME: join(folder, 'home'),
    XDG_DATA_HOME: folder,
    TMPDIR: folder,
    NODE_COMPILE_CACHE,
  };
  return {
    folder,
    write,
    has,
    env: baseEnv,
    reached: (gate: string) => expect.poll(() => has(`${gate}.reached`)).toBe(true),
    open: (gate: string) => write(`${gate}.open`),
    run: (args: string[] = [], { env = {}, cwd = folder } = {}) =>
      run([bin, ...args], cwd, { ...baseEnv, ...env }),
    /** Runs a command with --json. Its exit code joins the document. */
    json: async (...args: string[]) => {
      const { code, stdout } = await run([bin, ...args, '--json'], folder, baseEnv).exited;
      return { code, ...JSON.parse(stdout) };
    },
  };
}

function run(args: string[], cwd: string, env: NodeJS.ProcessEnv) {
  const child = spawn(process.execPath, args, { cwd, env });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const exited = once(child, 'close').then(([code]) => ({ code, ...output }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
  });

  const logs = () =>
    output.stderr
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const logged = (field: string) =>
    Promise.race([
      vi.waitUntil(() => output.stderr.includes(`"${field}":`) && logs().find((entry) => field in entry), {
        timeout: 50_000,
      }),
      exited.then(() => logs().find((entry) => field in entry)),
    ]).then(
      (entry) => entry[field],
      () => expect.fail(`No ${field} was logged:\n${output.stderr}`),
    );
  return { child, output, exited, logs, logged, url: (): Promise<string> => logged('url') };
}

/** By default a client of the newest protocol, which is stateless. */
export async function connect(
  url: string,
  { name = 'test', mode = 'auto', capabilities = {}, token = '' } = {},
) {
  const client = new Client({ name, version: '1.0.0' }, { versionNegotiation: { mode }, capabilities });
  const requestInit = token ? { headers: { Authorization: `Bearer ${token}` } } : {};
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  onTestFinished(() => client.close());
  return client;
}

/** Starts a command as an editor would, which may offer its project as a root. */
export async function connectStdio(launch: object, project?: string) {
  const client = new Client(
    { name: 'editor', version: '1.0.0' },
    { capabilities: project ? { roots: {} } : {} },
  );
  if (project)
    client.setRequestHandler('roots/list', () => ({ roots: [{ uri: pathToFileURL(project).href }] }));
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ stderr: 'ignore', ...launch }));
  return client;
}

export const toolNames = async (client) => (await client.listTools()).tools.map(({ name }) => name);

/** What a plain server says of itself. */
export const reportOf = async (client, name: string) =>
  JSON.parse((await client.callTool({ name })).content[0].text);

/** A loopback port that was free a moment ago. */
export async function freePort(): Promise<number> {
  await using holder = createServer().listen(0, '127.0.0.1');
  await once(holder, 'listening');
  return holder.address().port;
}

/** Notes the processes below `pid`, and gives a function that lists those of them still running. */
export function watchDescendants(pid: number) {
  const family = new Set([pid]);
  const children = Map.groupBy(processes(), ({ parent }) => parent);
  for (const member of family) for (const child of children.get(member) ?? []) family.add(child.pid);
  family.delete(pid);
  return () =>
    processes()
      .filter((entry) => family.has(entry.pid))
      .map(({ command }) => command);
}

function processes() {
  const table = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' });
  return [...table.matchAll(/^ *(\d+) +(\d+) +[^Z\s]\S* +(.*)$/gm)].map(([, pid, parent, command]) => ({
    pid: Number(pid),
    parent: Number(parent),
    command,
  }));
}
