// npm run bench:window. How soon a window's own Toolweave lists ten real servers, with and without its cache.
import { equal } from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempDisposableSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { argvOf, treeOf } from '../gateway/processes.ts';
import { firstList } from '../rig/first-list.ts';

const ROOT = join(import.meta.dirname, '../..');
const SERVERS = 10;
const ROUNDS = 7;
const TARGET = 1 / 5;
const PROGRAMS = ['everything', 'filesystem', 'memory'];

using home = mkdtempDisposableSync(join(tmpdir(), 'bench-window-'));
const project = join(home.path, 'project');
const config = join(home.path, 'toolweave.yaml');
const mcpServers = Object.fromEntries(
  Array.from({ length: SERVERS }, (_, index) => {
    const program = PROGRAMS[index % PROGRAMS.length];
    const main = join(ROOT, `node_modules/@modelcontextprotocol/server-${program}/dist/index.js`);
    const args = program === 'filesystem' ? [main, project] : [main];
    return [`${program}${index}`, { command: process.execPath, args }];
  }),
);
mkdirSync(project);
writeFileSync(join(home.path, '.claude.json'), JSON.stringify({ mcpServers }));
writeFileSync(config, 'imports: [mcporter, cursor, claude-code, codex, vscode, opencode, gemini]');

/** Times a start until the answer to its first list, and counts the servers that run by then. */
async function openWindow() {
  const start = performance.now();
  const bin = join(ROOT, 'apps/aggregator/dist/bin.js');
  const child = spawn(process.execPath, [bin, '--transport', 'stdio', '--config', config], {
    cwd: project,
    env: { PATH: process.env.PATH, HOME: home.path, TMPDIR: home.path },
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const tools = await firstList(child);
  const ms = performance.now() - start;
  const running = treeOf([child.pid ?? 0]).filter((pid) => argvOf(pid)[1]?.includes('/server-')).length;
  child.stdin.end();
  await once(child, 'exit');
  equal(new Set(tools.map(({ name }) => name.split('__')[0])).size, SERVERS);
  return { ms, running, tools };
}

const uncached: number[] = [];
const cached: number[] = [];
for (let round = 0; round < ROUNDS; round++) {
  rmSync(join(home.path, '.cache/toolweave'), { recursive: true, force: true });
  const [first, second] = [await openWindow(), await openWindow()];
  equal(first.running, SERVERS);
  equal(second.running, 0);
  equal(JSON.stringify(second.tools), JSON.stringify(first.tools));
  uncached.push(first.ms);
  cached.push(second.ms);
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(ROUNDS / 2)] ?? Number.NaN;
const ratio = median(cached) / median(uncached);
console.log(`Start to first list, ${SERVERS} servers. Medians of ${ROUNDS}.`);
console.log(`  no cache  ${median(uncached).toFixed(0)} ms, ${SERVERS} servers started`);
console.log(`  cached    ${median(cached).toFixed(0)} ms, none started`);
console.log(`  ratio     ${ratio.toFixed(3)}${ratio <= TARGET ? '' : `  MISSED: over ${TARGET}`}`);
if (!(ratio <= TARGET)) process.exitCode = 1;
