import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect, plain, plainEntry, reportOf, root, toolNames, workspace } from '../testing/command.ts';

const mcporter = join(root, 'packages/mcporter-client/node_modules/mcporter/dist/cli.js');

test("imports follow editors' files, and a project's servers run only while it is trusted", async () => {
  const { run, write, json } = workspace({ servers: [], imports: ['cursor'] });
  const command = run();
  const client = await connect(await command.url());
  const names = () => toolNames(client);

  write('.cursor/mcp.json', { mcpServers: { db: plainEntry('theirs') } });
  write('home/.cursor/mcp.json', { mcpServers: { db: plainEntry('mine') } });
  await expect.poll(names).toEqual(['db__mine']);
  expect(await json('trust', '--dry-run')).toMatchObject({
    trusted: [],
    untrusted: [{ kind: 'toolweave' }, { servers: [{ name: 'db' }] }],
  });
  expect(await json('trust')).toMatchObject({ code: 0, trusted: [{}, { kind: 'cursor' }] });
  await expect.poll(names).toEqual(['db__theirs']);

  write('.cursor/mcp.json', { mcpServers: { db: plainEntry('edited') } });
  await expect.poll(names).toEqual(['db__mine']);
  expect(await json('trust', '--revoke')).toMatchObject({ revoked: { length: 2 } });

  const { pid } = await reportOf(client, 'db__mine');
  write('home/.cursor/mcp.json', '{"mcpServers": {');
  await expect.poll(() => command.output.stderr).toContain('home/.cursor/mcp.json:1');
  command.child.kill('SIGHUP');
  await expect.poll(() => command.logs().filter(({ reloaded }) => reloaded)).toHaveLength(4);
  expect((await reportOf(client, 'db__mine')).pid).toBe(pid);
});

test("the file's own servers, exclusions, variables and an editor's tool filters all apply", async () => {
  const { run, write } = workspace({
    servers: [plain('own', 'mine')],
    imports: ['codex'],
    importExclude: ['unwanted'],
    importEnv: ['PASSED'],
  });
  const entry = (name, more = '') =>
    `[mcp_servers.${name}]\ncommand = "node"\nargs = ${JSON.stringify(plainEntry('read', 'drop').args)}\n${more}\n`;
  const filtered = [
    entry('allows', 'enabled_tools = ["read", "drop", "renamed_since"]\ndisabled_tools = ["drop"]'),
    entry('blocks', 'disabled_tools = ["drop"]'),
  ];
  write('home/.codex/config.toml', [entry('own'), entry('unwanted'), ...filtered].join(''));
  const client = await connect(await run([], { env: { PASSED: 'yes', WITHHELD: 'yes' } }).url());

  await expect.poll(() => toolNames(client)).toEqual(['allows__read', 'blocks__read', 'own__mine']);
  await expect(client.callTool({ name: 'blocks__drop' })).rejects.toThrow('Unknown tool');
  const { env } = await reportOf(client, 'blocks__read');
  expect([env.PASSED, env.WITHHELD]).toEqual(['yes', undefined]);
});

test('a server goes through the real mcporter, which is never given an untrusted one', async () => {
  const { run, write, json } = workspace({
    servers: ['notes', 'theirs', 'typo'].map((name) => ({ name, mcporter: name, path: mcporter })),
  });
  write('home/.mcporter/mcporter.json', { mcpServers: { notes: plainEntry('report') } });
  write('config/mcporter.json', { mcpServers: { theirs: plainEntry('report') } });
  const quiet = { env: { DO_NOT_TRACK: '1', NO_UPDATE_NOTIFIER: '1' } };

  const { code, stdout } = await run(['call', 'notes__report'], quiet).exited;
  expect([code, JSON.parse(stdout).env.MCPORTER_DISABLE_KEEPALIVE]).toEqual([0, '*']);
  const [theirs, typo] = await Promise.all([json('call', 'theirs__report'), json('call', 'typo__report')]);
  expect(theirs.error.message).toContain('toolweave trust');
  expect(typo.error.message).toContain('mcporter has no server "typo". It has: "notes".');
});
