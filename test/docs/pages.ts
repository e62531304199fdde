// The repository's Markdown pages, split into prose and fenced blocks.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const repository = join(import.meta.dirname, '../..');
const FENCED = /^ *```(.*)\n([^]*?)^ *```$/gm;

/** These speak of other versions. */
const HISTORY = /^\.changeset\/|^test\/release-/;

/** The files that are in git, or would be added. */
export const files = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
  cwd: repository,
  encoding: 'utf8',
})
  .split('\0')
  .filter((path) => path && !HISTORY.test(path) && existsSync(join(repository, path)));

export const read = (path: string) => readFileSync(join(repository, path), 'utf8');

export const pages = files
  .filter((path) => path.endsWith('.md'))
  .map((path) => {
    const text = read(path);
    const blocks = Array.from(text.matchAll(FENCED), ({ 1: language, 2: code, index }) => ({
      path,
      place: `${path}:${text.slice(0, index).split('\n').length}`,
      language,
      code,
    }));
    return { path, blocks, prose: text.replaceAll(FENCED, '') };
  });

export function blocksIn(...languages: string[]) {
  return pages.flatMap(({ blocks }) => blocks).filter(({ language }) => languages.includes(language));
}
