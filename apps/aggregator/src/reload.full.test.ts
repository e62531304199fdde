import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import {
  connect,
  gated,
  plain,
  reportOf,
  toolNames,
  watchDescendants,
  workspace,
} from './testing/command.ts';

const listen = '127.0.0.1:0';
const kept = plain('kept', 'report');

test('an edit lets a call finish, keeps unchanged processes, ends the rest and tells clients', async () => {
  const { run, write, folder, reached, open } = workspace({ servers: [kept, gated()] });
  const command = run();
  const client = await connect(await command.url(), { mode: 'legacy' });
  const changed = vi.fn();
  client.setNotificationHandler('notifications/tools/list_changed', changed);
  const { pid } = await reportOf(client, 'kept__report');
  const held = client.callTool({ name: 'gated__hold' });
  await reached('call');
  const survivors = watchDescendants(command.child.pid);

  write('saved.tmp', { listen, servers: [kept, plain('added', 'new')] });
  renameSync(join(folder, 'saved.tmp'), join(folder, 'toolweave.yaml'));
  await expect.poll(() => changed).toHaveBeenCalled();
  expect(await toolNames(client)).toEqual(['added__new', 'kept__report']);
  expect((await reportOf(client, 'kept__report')).pid).toBe(pid);

  open('call');
  expect((await held).content[0].text).toHaveLength(8_000_000);
  await expect.poll(() => survivors().join()).not.toContain('gated-server');
});

test('a broken file, or a server that cannot start, leaves the last good one serving until SIGHUP retries', async () => {
  const { run, write } = workspace({ servers: [kept] });
  const command = run();
  const client = await connect(await command.url());
  const reasons = () => command.logs().flatMap(({ reason }) => reason ?? []);

  write('toolweave.yaml', 'servers:\n  - name: a\n    comand: b');
  await expect.poll(reasons).toEqual([expect.stringContaining('toolweave.yaml:3: servers[0].comand')]);
  write('toolweave.yaml', { listen, servers: [{ ...plain('late', 'new'), workingDirectory: 'later' }] });
  await expect.poll(() => reasons()[1]).toContain('"late"');
  expect(await toolNames(client)).toEqual(['report']);

  write('later/file');
  command.child.kill('SIGHUP');
  await command.logged('reloaded');
  expect(await toolNames(client)).toEqual(['new']);
});

test('an edit made during start-up is not missed', async () => {
  const { run, write, reached, open } = workspace({ servers: [gated('--gate-start')] });
  const command = run();
  await reached('start');
  write('toolweave.yaml', { listen, servers: [kept] });
  open('start');
  await command.logged('reloaded');
  expect(await toolNames(await connect(await command.url()))).toEqual(['report']);
});
