import { expect, test } from 'vitest';
import { files, read } from './docs/pages.ts';

test('the root, every package and the top of the changelog have one version', () => {
  const [, version] = /^## (.*)/m.exec(read('CHANGELOG.md'));
  const manifests = files.filter((path) => /^((apps|packages)\/[^/]+\/)?package\.json$/.test(path));
  expect(manifests).toContain('package.json');
  expect(manifests.filter((path) => JSON.parse(read(path)).version !== version)).toEqual([]);
});
