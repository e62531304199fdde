// One fresh clone, on a machine whose Node is too old. The tests run in order, as a newcomer's commands would.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { connect, watchDescendants } from '../../apps/aggregator/src/testing/command.ts';
import { blocksIn } from '../docs/pages.ts';
import { everything } from '../support/servers.ts';
import { echoThroughNeovim } from './jobs.ts';
import { createUser, installer, publishRepository, toolchain } from './user.ts';

const SLOW = { timeout: 600_000 };
const user = createUser();
const clone = join(user.home, 'toolweave');
const inClone = installer({ cwd: clone, env: { PATH: `${toolchain('old-node')}:${process.env.PATH}` } });

beforeAll(async () => {
  await installer`git clone ${await publishRepository(join(user.home, 'toolweave.git'))} ${clone}`;
});

test('npm start serves the example, says where and what, and leaves nothing after Ctrl-C', SLOW, async () => {
  const env = { XDG_DATA_HOME: user.home, TMPDIR: user.home };
  const start = inClone({ env, detached: true, reject: false })`npm start -- --listen 127.0.0.1:0`;
  onTestFinished(() => void start.kill());

  let log = '';
  const url = await new Promise<string>((resolve, reject) => {
    start.stderr.on('data', (text) => {
      log += text;
      const logged = /"url":"([^"]+)"/.exec(log)?.[1];
      if (logged) resolve(logged);
    });
    void start.then(() => reject(new Error(log)));
  });
  for (const name of ['everything', 'files', 'memory'])
    expect(log).toContain(`"component":"${name}","tools":`);
  const client = await connect(url);
  const { content } = await client.callTool({ name: 'everything__echo', arguments: { message: 'hello' } });
  expect(content[0].text).toBe('Echo: hello');

  const survivors = watchDescendants(start.pid);
  expect(survivors().join()).toContain('server-everything');
  // A terminal sends Ctrl-C to the whole process group.
  process.kill(-Number(start.pid), 'SIGINT');
  await start;
  await expect.poll(survivors).toEqual([]);
});

test(
  'the Neovim plugin loads as a plugin manager leaves it, on the Node that its build fetched',
  SLOW,
  async () => {
    await inClone`npm run build`;
    const run = user.run({ env: { PATH: `${toolchain('old-node')}:/usr/bin:/bin` } });
    const seen = await echoThroughNeovim(user, clone, {
      run,
      daemon: join(clone, 'apps/nvim-daemon/dist/bin.js'),
    });
    expect(seen).toEqual({ text: 'Echo: hello', hasCommand: true, hasHelp: true });
  },
);

test("the README's first commands install the command, and find an editor's server", SLOW, async () => {
  const { command, args } = everything;
  user.write(join(user.home, '.cursor/mcp.json'), { mcpServers: { everything: { command, args } } });
  const { code } = blocksIn('sh').find(({ path }) => path === 'README.md');
  const npm = installer({ cwd: clone, env: { npm_config_prefix: user.home } });

  let printed = '';
  for (const line of code.trim().split('\n'))
    printed += (await (line.startsWith('npm') ? npm : user.run({ cwd: clone }))`sh -c ${line}`).stdout;
  expect(printed).toMatch(/everything, from .*\.cursor/);
});

test(
  'one changeset moves every package to the next version, which is packed with checksums',
  SLOW,
  async () => {
    const { version } = JSON.parse(readFileSync(join(clone, 'apps/aggregator/package.json'), 'utf8'));
    const next = `${Number.parseInt(version) + 1}.0.0`;
    user.write(
      join(clone, '.changeset/test.md'),
      '---\n"@toolweave/host-io": major\n---\n\nChange something.\n',
    );

    await inClone`npm run version:next`;
    await inClone`npm run pack`;

    const { stdout } = await inClone({ cwd: join(clone, 'dist'), lines: true })`sha256sum --check SHA256SUMS`;
    expect(stdout).toEqual(Array(8).fill(expect.stringContaining(`-${next}.tgz: OK`)));
    expect((await user.run`${join(clone, 'apps/aggregator/dist/bin.js')} --version`).stdout).toBe(next);
    expect(JSON.parse(readFileSync(join(clone, 'package.json'), 'utf8')).version).toBe(next);
    expect(readFileSync(join(clone, 'CHANGELOG.md'), 'utf8')).toContain(
      `# Changelog\n\n## ${next}\n\nChange something.\n\n## ${version}\n`,
    );
  },
);

test('the GitHub workflows pass actionlint and shellcheck', async () => {
  const lint = inClone({ env: { PATH: toolchain('actionlint') }, reject: false });
  expect(await lint`actionlint`).toMatchObject({ exitCode: 0, stdout: '' });
});
