import { setFlagsFromString } from 'node:v8';

/**
 * The V8 of Node 24 counts buffers against the limit of our small heap, and so makes a full collection for
 * each large message. The first flag gives buffers a limit of their own. The second lets memory grow to three times
 * what is in use before the next collection (`npm run bench -- large`). Call it after start-up, since code that was
 * cached under other flags is compiled again.
 */
export function collectBuffersLessOften(): void {
  if (process.versions.v8.startsWith('13.'))
    setFlagsFromString('--external-memory-accounted-in-global-limit --heap-growing-percent=200');
}
