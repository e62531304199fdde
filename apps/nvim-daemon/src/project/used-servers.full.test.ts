import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { attach } from '../../test/testing/client.ts';
import { shareDaemon } from '../../test/testing/fixtures.ts';
import { stillRunning } from '../../test/testing/processes.ts';
import { odd } from '../../test/testing/programs.ts';

const newUser = shareDaemon();
const pidOf = async (editor) => (await editor.json('odd.whoami')).pid;
const LOST = { success: false, error: expect.stringMatching(/^STATE_LOST/) };

test('each editor has its own process, which outlasts another environment and a visit to another project', async () => {
  const user = newUser({ odd: odd(), unused: odd() });
  const first = await attach(user);
  await first.catalog();
  const listed = user.journal('start');
  const second = await attach(user);
  expect((await second.catalog()).servers).toMatchObject([{ state: 'cached' }, { state: 'cached' }]);
  const [own, other] = [await pidOf(first), await pidOf(second)];
  expect(own).not.toBe(other);

  const elsewhere = join(user.home, 'elsewhere');
  mkdirSync(elsewhere);
  await first.request('attach', { ...first.settings, cwd: elsewhere });
  const visited = await pidOf(first);
  await expect.poll(() => stillRunning(listed)).toEqual([own]);
  await first.request('attach', { ...first.settings, env: { ...user.env, LATER: 'yes' } });
  expect([await pidOf(first), visited === own]).toEqual([own, false]);

  await first.request('restart', { server: 'odd' });
  expect((await first.json('odd.whoami')).env.LATER).toBe('yes');
  first.close();
  await expect.poll(() => stillRunning(user.journal('start'))).toEqual([other]);
});

test('the first call after a crash does not run', async () => {
  const user = newUser();
  const editor = await attach(user);
  const pid = await pidOf(editor);
  process.kill(pid, 'SIGKILL');
  // The daemon has noticed once it has reaped the process.
  await expect.poll(() => Promise.try(() => process.kill(pid, 0)).catch(() => false)).toBe(false);
  const heard = user.listen();
  expect(await editor.call('odd.fail')).toEqual(LOST);
  expect(await editor.call('odd.echo')).toMatchObject({ success: true });
  expect(heard()).toEqual(['echo']);
});

test('an editor is told once of a process that the daemon ended, unless it changed that server', async () => {
  const user = newUser();
  const options = { servers: { odd: { isolation: 'shared' } } };
  const [editor, other] = [await attach(user, options), await attach(user, options)];
  expect(await pidOf(editor)).toBe(await pidOf(other));

  await other.request('restart');
  await pidOf(other);
  expect(await editor.call('odd.whoami')).toEqual(LOST);
  const pid = await pidOf(editor);

  user.configure({});
  await expect.poll(() => stillRunning([pid])).toEqual([]);
  user.configure({ odd: odd() });
  await expect.poll(() => editor.names()).toContain('odd.whoami');
  expect(await editor.call('odd.whoami')).toEqual(LOST);
  await pidOf(editor);

  user.configure({ odd: odd({}, 'added') });
  await expect.poll(() => editor.names()).toContain('odd.added');
  expect(await editor.call('odd.added')).toMatchObject({ success: true });
});

test('an editor is told of a process that ended because a variable in its entry changed', async () => {
  const user = newUser({ odd: odd({ env: { DATABASE: '${DATABASE}' } }) });
  const editor = await attach(user, { env: { DATABASE: 'a' } });
  await pidOf(editor);
  await editor.request('attach', { ...editor.settings, env: { ...user.env, DATABASE: 'b' } });
  expect(await editor.call('odd.whoami')).toEqual(LOST);
  expect((await editor.json('odd.whoami')).env.DATABASE).toBe('b');
});
