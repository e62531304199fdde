import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { attach, serve } from '../../test/testing/client.ts';
import { loneUser } from '../../test/testing/fixtures.ts';
import { familyOf, stillRunning } from '../../test/testing/processes.ts';
import { odd } from '../../test/testing/programs.ts';

const SHARED = { servers: { odd: { isolation: 'shared' } } };

test('ten editors that start together get one daemon, and one server if it is shared, on a private socket', async () => {
  const user = loneUser();
  const editors = await Promise.all(
    Array.from({ length: 10 }, (_, n) =>
      attach(user, { ...SHARED, env: { NVIM: `/run/${n}`, TMUX_PANE: `%${n}` } }),
    ),
  );
  await Promise.all(editors.map((editor) => editor.json('odd.whoami')));

  expect(new Set(editors.map(({ pid }) => pid)).size).toBe(1);
  expect(user.journal('start')).toHaveLength(1);
  const [{ socket, log }] = editors;
  expect(readFileSync(log, 'utf8').match(/Listening/g)).toHaveLength(1);
  expect([dirname(socket), socket, log].map((path) => statSync(path).mode & 0o777)).toEqual([
    0o700, 0o600, 0o600,
  ]);
});

test('a shared server lives while an editor is attached, and an idle daemon leaves nothing', async () => {
  const user = loneUser(undefined, { TOOLWEAVE_NVIM_IDLE: '1' });
  const [first, second] = [await attach(user, SHARED), await attach(user, SHARED)];
  const { pid } = await first.json('odd.whoami');
  const family = familyOf(first.pid);

  first.close();
  await first.closed;
  expect(await second.json('odd.whoami')).toMatchObject({ pid });
  second.close();
  await expect.poll(() => stillRunning(family)).toEqual([]);
  expect(readdirSync(dirname(first.socket)).filter((name) => name.endsWith('.sock'))).toEqual([]);
});

test.each(['SIGTERM', 'SIGKILL'])(
  '%s in mid-call leaves no process, keeps what a chat may name, and the next daemon says that the state is gone',
  async (signal) => {
    const { command, args } = odd();
    const user = loneUser({
      odd: { command: 'sh', args: ['-c', 'sleep 600 & "$@"', 'sh', command, ...args] },
    });
    const editor = await attach(user, { id: 'same' });
    const { files } = await editor.call('odd.image');
    const hanging = editor.call('odd.hang').catch((error) => error.code);
    await expect.poll(() => user.journal('hang')).toHaveLength(1);
    const family = familyOf(editor.pid);

    process.kill(editor.pid, signal);
    expect(await hanging).toBe('CLOSED');
    await expect.poll(() => stillRunning(family)).toEqual([]);
    expect(statSync(files[0]).mode & 0o777).toBe(0o600);

    await serve(user);
    const [returned, heard] = [await attach(user, { id: 'same' }), user.listen()];
    expect((await returned.call('odd.fail')).error).toMatch(/^STATE_LOST: .*the daemon stopped/);
    expect(await returned.call('odd.echo')).toMatchObject({ success: true });
    expect(heard()).toEqual(['echo']);
  },
);

test('a bad request gets an error that names the fault, and the connection goes on', async () => {
  const user = loneUser({});
  const editor = await attach(user);
  const again = (more) => editor.request('attach', { ...editor.settings, ...more });
  await expect(again({ protocol: 2 })).rejects.toThrow(/protocol: must be 1. Install the same version/);
  await expect(again({ options: { backend: 'fast' } })).rejects.toThrow(/options.backend: .*"auto"/);
  await expect(again({ options: { servers: { a: { bakend: 'auto' } } } })).rejects.toThrow(
    /servers.a: .*bakend/,
  );
  await expect(editor.request('restart', { server: 'nope' })).rejects.toThrow('There is no server "nope"');

  await again({ options: { include: {}, startup: [], servers: [], approval: false, enabled: true } });
  expect(await editor.request('catalog', [])).toMatchObject({
    discovering: false,
    project: { path: user.project, trusted: false },
    tools: [],
    servers: [],
    untrusted: [],
    problems: [],
  });
});

test('a socket folder that is a link, or too deep, is refused with the remedy', async () => {
  const user = loneUser({});
  mkdirSync(join(user.home, 'run'));
  symlinkSync(user.project, join(user.home, 'run/toolweave'));
  for (const folder of ['run', 'deep'.repeat(30)]) {
    const refusal = await user.cli(['serve'], { env: { XDG_RUNTIME_DIR: join(user.home, folder) } });
    expect(refusal).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('Set XDG_RUNTIME_DIR') });
  }
});
