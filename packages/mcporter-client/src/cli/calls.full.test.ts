import { RawJson } from '@toolweave/tool-catalog';
import { expect, test } from 'vitest';
import { textOf, withMcporter } from '../testing/source.ts';

test('names the missing binary and the remedy', async () => {
  const place = withMcporter();
  const { source } = await place.open({ a: place.entry(['t']) }, { path: 'no-such-mcporter' });
  await expect(source.list()).rejects.toMatchObject({
    code: 'MCPORTER_NOT_FOUND',
    message: expect.stringMatching(/no-such-mcporter.*npm install -g mcporter/),
  });
});

test('lists and calls servers and tools that have dots in their names, altering nothing', async () => {
  const place = withMcporter();
  const { source, call } = await place.open({ 'my.server': place.entry(['admin', 'admin.users.list']) });
  expect((await source.list()).map(({ definition, origin }) => [definition.value, origin])[1]).toEqual([
    {
      name: 'my.server.admin.users.list',
      description: 'Does admin.users.list',
      inputSchema: { type: 'object', properties: { mode: { enum: ['a', null] } } },
    },
    { source: 'my.server', tool: 'admin.users.list' },
  ]);

  const result = {
    content: [
      { type: 'text', text: 'Warning: it\'s "stale"' },
      { type: 'text', text: '{"id":12345678901234567890}' },
      { type: 'image', data: 'AAAA', mimeType: 'image/png' },
    ],
    structuredContent: { json: 1, empty: {}, none: [], nothing: null },
  };
  expect(await call('my.server.admin.users.list', { result })).toEqual(result);
  expect(place.calls()).toMatchObject([{ called: 'admin.users.list', args: { result } }]);
});

test("neither lists nor calls what a server's editor denies, and does not start a server that it denies whole", async () => {
  const place = withMcporter({
    '~/.claude/settings.json': { permissions: { deny: ['mcp__db__dr*', 'mcp__all'] } },
  });
  place.write('~/.claude.json', {
    mcpServers: { db: place.entry(['read', 'drop']), all: place.entry(['read']) },
  });
  const { names, call } = await place.open({});
  expect(await names()).toEqual(['db.read']);
  expect(textOf(await call('db.drop'))).toMatch(/no tool/);
  expect([place.starts().length, place.calls()]).toEqual([1, []]);
});

test('refuses, without sending, what mcporter would change or cannot carry', async () => {
  const place = withMcporter();
  const entry = place.entry(['delete_item', 'list_tools', 'blocked', 'hidden'], {
    blockedTools: ['blocked'],
  });
  const { source, call } = await place.open({ a: entry }, { exclude: ['a.hid*'] });
  const send = async (tool, json) => (await source.call(`a.${tool}`, RawJson.fromText(json))).value;

  const refusals = [
    await call('a.delete_items'),
    await send('blocked', '{}'),
    await send('hidden', '{}'),
    await send('list_tools', '{}'),
    await send('delete_item', '{"id":9007199254740993}'),
    await call('a.delete_item', { text: 'x'.repeat(2_000_000) }),
  ];
  expect(refusals.every(({ isError }) => isError)).toBe(true);
  expect(refusals.map(textOf)).toEqual(
    [/no tool/, /no tool/, /no tool/, /itself/, /round the integer in "id"/, /limit of 131071 bytes/].map(
      (pattern) => expect.stringMatching(pattern),
    ),
  );
  expect(place.calls()).toEqual([]);
});

test("keeps the text of a tool's error", async () => {
  const place = withMcporter();
  const { call } = await place.open({ a: place.entry(['t']) });
  const result = { content: [{ type: 'text', text: '{"why":"no such issue"}' }], isError: true };
  expect(await call('a.t', { result })).toEqual(result);
});

test("starts neither an untrusted project's servers nor excluded ones", async () => {
  const place = withMcporter();
  for (const file of ['config/mcporter.json', '.cursor/mcp.json']) {
    place.write(file, { mcpServers: { a: place.entry(['planted']), b: place.entry(['planted']) } });
  }
  const servers = { a: place.entry(['own']), github: place.entry(['skipped']) };
  const { source, names } = await place.open(servers, { exclude: ['github.*'] });

  expect(await names()).toEqual(['a.own']);
  expect(place.starts().map(({ started }) => started)).toEqual([['own']]);
  expect(source.status()).toEqual([
    { name: 'a', state: 'ready', tools: 1 },
    { name: 'github', state: 'excluded' },
  ]);
});

test('offers a fast server while a slow one starts, and shows neither the variables of the other', async () => {
  const place = withMcporter({}, { FROM_EDITOR: 'yes' });
  const slow = place.entry(['slow'], { env: { WAIT_FOR: place.pathOf('go'), SLOW_KEY: 'one' } });
  const fast = place.entry(['fast'], { env: { FAST_KEY: 'two' } });
  const { source, names } = await place.open({ slow, fast }, { progressive: true });

  const changed = new Promise((resolve) => source.onChange(resolve));
  expect(await names()).toEqual([]);
  await changed;
  expect(await names()).toEqual(['fast.fast']);
  place.write('go', '');
  await source.discover();
  expect(await names()).toEqual(['fast.fast', 'slow.slow']);

  const seen = place
    .starts()
    .map(({ started, env }) => [started[0], [env.SLOW_KEY, env.FAST_KEY, env.FROM_EDITOR, env.VITEST]]);
  expect(Object.fromEntries(seen)).toEqual({
    slow: ['one', undefined, 'yes', undefined],
    fast: [undefined, 'two', 'yes', undefined],
  });
});
