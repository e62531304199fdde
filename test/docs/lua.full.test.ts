// The manual's Lua blocks, and its line for the drop-in, run as written with a real Neovim and the built daemon.
import { mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { shareDaemon } from '../../apps/nvim-daemon/test/testing/fixtures.ts';
import { startNeovim } from '../../apps/nvim-daemon/test/testing/neovim.ts';
import { odd, officialServers } from '../../apps/nvim-daemon/test/testing/programs.ts';
import { blocksIn, read, repository } from './pages.ts';

const newUser = shareDaemon();
const blocks = blocksIn('lua');
/** test/install runs the plugin managers' specs. */
const taken = new Set(blocks.filter(({ code }) => code.includes('REPOSITORY')));

function blockWith(words: string): string {
  const block = blocks.find((each) => !taken.has(each) && each.code.includes(words));
  if (!block) throw new Error(`No Lua block has ${words}`);
  taken.add(block);
  return block.code;
}

const LUA = {
  options: blockWith('timeout = 60'),
  rules: blockWith('rules = {'),
  statusLine: blockWith('statusline'),
  call: blockWith('memory.search_nodes'),
  editorTools: blockWith('editor_tools'),
  tagsTool: blockWith('taglist'),
  makeTool: blockWith('async = true'),
  search: blockWith('search = 10000'),
  adapters: blockWith('toolweave.avante'),
  fromFlemma: blockWith('-- Before'),
  dropIn: blockWith('toolweave-mcporter'),
  approvalInChat: blockWith('require_approval_before'),
};

const enabledIn = (tools) => tools.filter(({ enabled }) => enabled).map(({ name }) => name);
const approvalOf = (editor, name: string, args = '{}') =>
  editor.lua('return (toolweave.approval(args[1], args[2]))', [name, args]);

function userWithMemory() {
  const user = newUser({});
  user.configure({ memory: officialServers(user).memory });
  return user;
}

test('no Lua block is left out', () => {
  expect(blocks.filter((block) => !taken.has(block)).map(({ place }) => place)).toEqual([]);
});

test('the options enable, hide and ask as their comments say', async () => {
  const editor = await startNeovim(
    newUser({ github: odd({}, 'create_issue', 'delete_issue'), index: odd() }),
  );
  await editor.lua(LUA.options);
  const tools = await editor.tools();
  expect(enabledIn(tools)).toContain('github.create_issue');
  expect(tools).toContainEqual(expect.objectContaining({ name: 'index.echo', enabled: false }));
  expect(tools.map(({ name }) => name)).not.toContain('github.delete_issue');
  expect(await approvalOf(editor, 'github.create_issue')).toBe('ask');
});

test('the rules deny a DROP, and ask about the rest', async () => {
  const editor = await startNeovim(newUser({ db: odd({}, 'execute_sql') }), {});
  await editor.lua(`toolweave.setup({ ${LUA.rules} })`);
  await editor.tools();
  expect(await approvalOf(editor, 'db.execute_sql', '{"sql":"Drop table a"}')).toBe('deny');
  expect(await approvalOf(editor, 'db.execute_sql', '{"sql":"select dropped"}')).toBe('ask');
});

test("a call prints the server's answer, and the status line counts that server", async () => {
  const editor = await startNeovim(userWithMemory(), {});
  expect(await editor.lua(`return T.await(function(print) ${LUA.call} end)`)).toContain('"entities"');
  await editor.lua(LUA.statusLine);
  await expect
    .poll(() => editor.lua('return vim.api.nvim_eval_statusline(vim.o.statusline, {}).str'))
    .toMatch(/MCP 1$/);
});

test("the editor's own tools and the two in Lua answer", async () => {
  const user = newUser({});
  user.write('project/tags', 'main\tmain.c\t1\nmain_loop\tloop.c\t1\n');
  user.write('project/Makefile', 'test:\n\t@echo all pass\n');
  const editor = await startNeovim(user);
  await editor.lua(LUA.editorTools + LUA.tagsTool + LUA.makeTool);
  expect(enabledIn(await editor.tools())).toContain('editor.diagnostics');
  const { output } = await editor.call('editor.definitions', { symbol: 'main' });
  expect(JSON.parse(output)).toMatchObject([{ filename: 'main.c' }]);
  expect(await editor.call('editor.test')).toMatchObject({ success: true, output: 'all pass\n' });
});

test('each chat plugin gets its adapter and its settings', async () => {
  const editor = await startNeovim(newUser({ odd: odd(), memory: odd() }));
  await editor.lua(LUA.search);
  expect(enabledIn(await editor.tools())).toContain('odd.echo');

  // CI has no chat plugin. A turn in each stand-in leaves its modules loaded, and the `setup` functions join them.
  await editor.lua(
    `toolweave.setup({ enabled = true, include = { "*" }, rules = { { action = "allow" } } })
    local play = loadfile(args)(T)
    play.flemma("."); play.codecompanion(); play.avante(); play.copilotchat()
    package.loaded.flemma = { setup = function(options) T.flemma = options end }
    require("flemma.tools").register = function(source) T.source = source end
    require("codecompanion").setup = function(options)
      for name, extension in pairs(options.extensions) do
        require("codecompanion._extensions." .. name).setup(extension.opts)
      end
    end`,
    join(repository, 'apps/nvim-daemon/test/chats/stand-ins.lua'),
  );
  const registersInFlemma = (code: string) =>
    editor.lua(`T.source = nil\n${code}\nreturn T.source == require("toolweave.flemma")`);
  expect(await registersInFlemma(LUA.adapters + LUA.approvalInChat)).toBe(true);
  expect(await registersInFlemma(LUA.fromFlemma)).toBe(true);
  expect(new Set((await editor.tools()).flatMap(({ server, enabled }) => (enabled ? server : [])))).toEqual(
    new Set(['memory']),
  );

  const path = await editor.lua(`${LUA.dropIn} return T.flemma.tools.mcporter.path`);
  expect(JSON.parse(read('apps/nvim-daemon/package.json')).bin).toHaveProperty(path);
  expect(await editor.messages()).toBe('');
});

test('the drop-in calls a tool from a shell', async () => {
  const user = userWithMemory();
  const bin = join(user.home, 'bin');
  mkdirSync(bin);
  symlinkSync(join(repository, 'apps/nvim-daemon/dist/mcporter.js'), join(bin, 'toolweave-mcporter'));
  const [line] = blocksIn('sh').flatMap(({ code }) => code.match(/^toolweave-mcporter .*/gm) ?? []);
  const { code, stdout } = await user.run('sh', ['-c', line], {
    env: { PATH: bin + delimiter + user.env.PATH },
  });
  expect(code).toBe(0);
  expect(JSON.parse(JSON.parse(stdout).content[0].text)).toEqual({ entities: [], relations: [] });
});
