import { join } from 'node:path';
import { expect, it } from 'vitest';
import { shareDaemon } from './testing/fixtures.ts';
import { startNeovim } from './testing/neovim.ts';
import { stillRunning } from './testing/processes.ts';
import { DROP_IN, odd } from './testing/programs.ts';

const newUser = shareDaemon();

async function open() {
  const user = newUser({ odd: odd({ cwd: '${workspaceFolder}' }) });
  for (const path of [
    'project/.git/HEAD',
    'project/sub/file',
    'other/.git',
    'other/notes/a.chat',
    '.git/HEAD',
    'bare/file',
  ])
    user.write(path, '');
  const editor = await startNeovim(user, { grace: 0 });
  async function whoami(buffer?: number) {
    const code =
      'return T.await(function(done) toolweave.call("odd.whoami", {}, done, { buffer = args }) end)';
    const { pid, cwd } = JSON.parse((await editor.lua(code, buffer)).output);
    return { pid, cwd };
  }
  return { user, editor, whoami };
}

it('a repository is one project from any of its folders, and the home folder is the root of none', async () => {
  const { user, editor, whoami } = await open();
  const first = await whoami();
  for (const folder of ['sub', '..']) {
    await editor.command(`cd ${folder}`);
    expect(await whoami()).toEqual(first);
  }
  expect(user.journal('start')).toHaveLength(1);

  await editor.command('cd ../bare');
  expect((await whoami()).cwd).toBe(join(user.home, 'bare'));
  await editor.lua('toolweave.setup({ root_markers = { "file" } }); vim.cmd.cd("../project/sub")');
  expect((await whoami()).cwd).toBe(join(user.project, 'sub'));
});

it('calls follow the tab, and a chat stays in its project', async () => {
  const { user, editor, whoami } = await open();
  const pin = () => editor.lua('local b = vim.fn.bufnr(); require("toolweave.project").pin(b); return b');
  const [first, chat] = [await whoami(), await pin()];
  await editor.command('tabnew | tcd ../other');
  const second = await whoami();
  expect([first.cwd, second.cwd]).toEqual([user.project, join(user.home, 'other')]);
  expect(await whoami(chat)).toEqual(first);

  await editor.command('tabclose | enew');
  expect(await whoami()).toEqual(first);
  await editor.command('edit ../other/notes/a.chat');
  await pin();
  expect(await whoami()).toEqual(second);
  expect([user.journal('start').length, editor.stderr()]).toEqual([2, '']);
});

it.each([
  ['', 'leave()'],
  [', though its tools changed just before', 'change() leave()'],
  [', though its tools changed just after', 'leave() change()'],
])('a server that was only listed ends once no tab has its project%s', async (_, steps) => {
  const { user, editor } = await open();
  await editor.tools();
  await editor.command('tabnew | tcd ../other');
  await editor.tools();
  const [kept, left] = user.journal('start');
  // The daemon stands still meanwhile, so that it reads both requests at once.
  await editor.lua(`
    local session, root = require("toolweave.daemon.session"), vim.fn.getcwd()
    local function change() session.notifications.changed({ root = root }) end
    local function leave() vim.cmd.tabclose() end
    vim.uv.kill(session.daemon().pid, "sigstop")
    ${steps}
    vim.uv.kill(session.daemon().pid, "sigcont")`);
  await editor.tools();
  await expect.poll(() => stillRunning(user.journal('start'))).toEqual([kept]);
  expect(user.journal('start')).toEqual([kept, left]);
  expect(await editor.lua('return vim.tbl_keys(require("toolweave.catalog").all())')).toEqual([user.project]);
});

it('a project that the editor leaves while it connects is not listed', async () => {
  const user = newUser({ odd: odd({ cwd: '${workspaceFolder}' }) });
  user.write('other/.git', '');
  const editor = await startNeovim(user);
  await editor.lua(`
    toolweave.setup({ enabled = true, include = { "*" } })
    toolweave.instructions()
    vim.cmd.cd("../other")`);
  await editor.tools();
  expect(await editor.lua('return vim.tbl_keys(require("toolweave.catalog").all())')).toEqual([
    join(user.project, '../other'),
  ]);
  expect(user.journal('start')).toHaveLength(1);
});

it("the drop-in tells the editor's user how to trust a project's file", async () => {
  const user = newUser({});
  user.write('project/config/mcporter.json', { mcpServers: { local: odd() } });
  const editor = await startNeovim(user);
  await editor.lua('vim.system(args)', [process.execPath, DROP_IN, 'list', '--json']);
  await expect.poll(editor.messages).toMatch(/config\/mcporter.json wait .* "toolweave-nvim trust"/);
});
