import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { bin, connect, plain, reportOf, toolNames, workspace } from './testing/command.ts';

const serverIn = (...tools) => ({ ...plain('here', ...tools), env: { PROJECT: '${workspaceFolder}' } });
const projectOf = async (client) => (await reportOf(client, 'report')).env.PROJECT;

async function windowOn(folder, transport) {
  const client = new Client({ name: 'editor', version: '1' }, { capabilities: { roots: {} } });
  client.setRequestHandler('roots/list', () => ({ roots: [{ uri: pathToFileURL(folder).href }] }));
  await client.connect(transport);
  onTestFinished(() => client.close());
  return client;
}

test('over HTTP each window has its own project, which follows the file, until there are callers', async () => {
  const { folder, write, run } = workspace({ servers: [serverIn('report')] });
  const edit = (config) => write('toolweave.yaml', { listen: '127.0.0.1:0', ...config });
  const [a, b] = ['a', 'b'].map((name) => join(folder, name));
  for (const name of ['a', 'b']) write(`${name}/README`);
  const url = await run().url();
  const windows = [
    await connect(`${url}?project=${a}`),
    await windowOn(b, new StreamableHTTPClientTransport(new URL(url))),
    await connect(url),
  ];
  expect(await Promise.all(windows.map(projectOf))).toEqual([a, b, folder]);

  edit({ servers: [serverIn('report', 'new')] });
  for (const window of windows) await expect.poll(() => toolNames(window)).toContain('new');

  const token = 'a-token-that-is-long-enough-for-a-test';
  edit({
    servers: [serverIn('report')],
    auth: { callers: [{ name: 'ada', token, allow: { tools: ['*'] } }] },
  });
  await expect.poll(async () => (await fetch(url).catch(() => {}))?.status).toBe(401);
  await expect(connect(`${url}?project=${a}`, { token, mode: 'legacy' })).rejects.toThrow(/project=/);
  expect(await projectOf(await connect(url, { token }))).toBe(folder);
});

test("started in the home folder, a stdio Toolweave takes the client's root, and follows the file there", async () => {
  const { folder, write, env } = workspace({ servers: [serverIn('report')] });
  write('home/.profile');
  write('a/README');
  const args = [bin, '--transport', 'stdio', '--config', join(folder, 'toolweave.yaml')];
  const transport = new StdioClientTransport({
    command: process.execPath,
    args,
    env,
    cwd: env.HOME,
    stderr: 'ignore',
  });
  const window = await windowOn(join(folder, 'a'), transport);
  expect(await projectOf(window)).toBe(join(folder, 'a'));

  write('toolweave.yaml', { servers: [serverIn('report', 'new')] });
  await expect.poll(() => toolNames(window)).toContain('new');
  expect(await projectOf(window)).toBe(join(folder, 'a'));
});
