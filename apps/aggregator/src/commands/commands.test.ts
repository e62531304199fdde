import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { bin, gated, plain, root, watchDescendants, workspace } from '../testing/command.ts';

const gone = { name: 'gone', command: './gone' };
const servers = [plain('notes', 'read_note', 'echo', 'fail'), plain('mail', 'send_mail')];

test('check tries every server, even after one that would stop start-up', async () => {
  const { json } = workspace({
    servers: [gone, ...servers, { ...gone, name: 'unset', env: { KEY: '${UNSET}' } }],
  });
  expect(await json('check')).toMatchObject({
    code: 3,
    ok: false,
    components: [
      { name: 'gone', state: 'failed', error: { message: expect.stringContaining('./gone') } },
      { name: 'notes', state: 'ready', tools: 3 },
      { name: 'mail', state: 'ready', tools: 1 },
      { name: 'unset', state: 'failed' },
    ],
    // While the others start, a failed server may be tried often enough for a warning of its own.
    warnings: expect.arrayContaining([expect.stringContaining('${UNSET}')]),
  });
});

test.for([
  [['check'], { servres: [] }, 1, 'INVALID_CONFIG', 'Did you mean "servers"?'],
  [
    ['check'],
    { servers: ['a', 'b'].map((name) => ({ ...plain(name, 'x'), prefix: 'p' })) },
    1,
    'INVALID_CONFIG',
    'p__x',
  ],
  [['call', 'notes__read'], { servers }, 1, 'UNKNOWN_TOOL', 'Did you mean "notes__read_note"?'],
  [['call', 'x', '--args', '{"token": hunter2}'], {}, 2, 'USAGE', '--args must be a JSON object'],
  [['search'], {}, 2, 'USAGE', 'query'],
])('%j fails with one document', async ([args, config, code, errorCode, message]) => {
  const result = await workspace(config).json(...[args].flat());
  expect(result).toEqual({ code, error: { code: errorCode, message: expect.stringContaining(message) } });
  expect(result.error.message).not.toContain('hunter2');
});

test('list shows each tool and its cost, also where search hides them', async () => {
  const { components, tokens, code } = await workspace({ servers, toolSearch: true }).json('list');
  const tool = { name: 'mail__send_mail', description: 'Does send mail', tokens: 23 };
  expect(components[1]).toMatchObject({ name: 'mail', state: 'ready', tools: [tool], tokens: 23 });
  expect([code, tokens]).toEqual([0, components[0].tokens + 23]);
});

test('search finds a tool though a server is down, and says when nothing matches', async () => {
  const { run, json } = workspace({ servers: [...servers, gone] });
  const [found, nothing] = await Promise.all([
    run(['search', 'sending', 'mail']).exited,
    json('search', 'zebra'),
  ]);
  expect(found).toEqual({
    code: 0,
    stdout: 'mail__send_mail()\n    Does send mail\n',
    stderr: expect.stringContaining('"gone"'),
  });
  expect(nothing).toEqual({ code: 4, tools: [], hasMore: false });
});

test("call keeps every digit, starts only the tool's server, once, and exits with 4 when the tool fails", async () => {
  const { command, args } = plain('once', 'echo');
  const once = {
    name: 'once',
    command: 'sh',
    args: ['-c', 'echo >> starts; exec "$@"', 'sh', command, ...args],
  };
  const { run, json, has, folder } = workspace({
    servers: [...servers, once, gated('--gate-start')],
    toolSearch: true,
  });
  const echo = run(['call', 'once__echo', '--args', '-', '--json']);
  echo.child.stdin.end('{\n"id": 9007199254740993}');
  expect(await json('call', 'notes__fail')).toMatchObject({ code: 4, isError: true });
  expect(await echo.exited).toMatchObject({ code: 0, stdout: expect.stringContaining('9007199254740993}') });
  expect([has('start.reached'), readFileSync(join(folder, 'starts'), 'utf8')]).toEqual([false, '\n']);
});

test('an interrupted call exits with 130 and leaves no server', async () => {
  const { run, reached } = workspace();
  const { child, exited } = run(['call', 'hold']);
  await reached('call');
  const survivors = watchDescendants(child.pid);
  child.kill('SIGINT');
  expect(await exited).toMatchObject({ code: 130, stdout: '' });
  await expect.poll(survivors).toEqual([]);
});

test('the shipped JSON Schema takes files as people write them, and refuses slips', () => {
  const schema = JSON.parse(readFileSync(join(dirname(bin), 'toolweave.schema.json'), 'utf8'));
  const validate = new Ajv({ strict: false }).compile(schema);
  const accepts = (yaml) => validate(parse(yaml));

  const good = [
    readFileSync(join(root, 'examples/toolweave.yaml'), 'utf8'),
    'imports: [cursor]\nservers:',
    'imports: [cursor]\nservers: [{name: a, unsandboxed: true}]',
    'servers: [{name: a, enabled: false}]',
    'imports: [cursor]\nrateLimits: [{calls: 5, per: 1m}]',
    'version: 1.0\ntoolSearch: yes\nservers: [{name: a, command: b, args: [8080], env: {A: true}, timeout: 1m30s}]',
    'servers: [{name: a, url: "${URL}", timeout: 0}, {name: b, mcporter: b}]',
    'servers: [{name: a, agent: gemini, profile: {allowed_directories: [/a]}, bridge: {max_output: 64KB}}]',
  ];
  const bad = [
    'servres: []',
    'imports: [emacs]',
    'toolSearch: maybe',
    'idleTimeout: 30',
    'imports: [cursor]\nrateLimits: [{calls: 5}]',
    'servers: [{name: a}]',
    'servers: [{name: a, command: b, args: [~]}]',
    'servers: [{name: a, command: b, agrs: []}]',
    'servers: [{name: a, source: b}]',
  ];
  expect([good.filter((yaml) => !accepts(yaml)), bad.filter(accepts)]).toEqual([[], []]);
  const keys = { ...schema.properties, ...schema.properties.servers.items.properties };
  expect(Object.keys(keys).filter((key) => !keys[key].description)).toEqual([]);
});
