import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import {
  echoThroughAggregator,
  echoThroughDropIn,
  echoThroughNeovim,
  filesOfConsole,
  promptThroughBridge,
} from './jobs.ts';
import { createUser, publishRepository } from './user.ts';

const user = createUser();

beforeAll(async () => {
  const url = await publishRepository(join(user.home, 'toolweave.git'));
  // With an empty cache, as on a new machine, the build must fetch pnpm from inside a global install.
  const folders = ['--prefix', user.home, '--cache', join(user.home, 'npm-cache')];
  await user.install('--global', '--install-links', ...folders, `git+${url}`);
}, 600_000);

test('a git URL gives the four commands, and no other package', () => {
  const list = (folder: string) => readdirSync(join(user.home, folder));
  expect(list('lib/node_modules')).toEqual(['toolweave']);
  expect(list('lib/node_modules/toolweave')).not.toContain('node_modules');
  expect(list('bin').filter((name) => name !== 'codebuddy')).toEqual([
    'toolweave',
    'toolweave-codex',
    'toolweave-mcporter',
    'toolweave-nvim',
  ]);
});

test('toolweave serves a tool', async () => {
  expect(await echoThroughAggregator(user)).toBe('Echo: hello');
});

test('toolweave serves the console, with its licences', async () => {
  expect(await filesOfConsole(user)).toEqual({
    script: expect.stringContaining('No Toolweave is running'),
    notices: expect.stringMatching(/inter - .*OFL[^]*## preact - /),
  });
});

test('toolweave-codex runs a turn', async () => {
  expect(await promptThroughBridge(user)).toMatchObject({ status: 'completed', text: 'hello' });
});

test('toolweave-mcporter calls a tool', async () => {
  expect(await echoThroughDropIn(user)).toBe('Echo: hello');
});

test('the Neovim plugin loads from the installed package', async () => {
  const seen = await echoThroughNeovim(user, join(user.home, 'lib/node_modules/toolweave/apps/nvim-daemon'));
  expect(seen).toEqual({ text: 'Echo: hello', hasCommand: true, hasHelp: true });
});
