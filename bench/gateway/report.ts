import type { Row } from './measures.ts';

/** Prints each contender's median, and says whether Toolweave met the row's targets. */
export function report({
  title,
  target = Infinity,
  limit = Infinity,
  exemptsCompiled,
  isComparison,
  samples,
}: Row): boolean {
  const figures = [...samples].map(([contender, values]) => ({
    ...contender,
    values,
    median: values instanceof Error ? Number.POSITIVE_INFINITY : medianOf(values),
  }));
  const peers = figures.filter(({ role }) => role === 'peer');
  const toBeat = peers.filter(({ isCompiled }) => !isComparison && !(exemptsCompiled && isCompiled));

  // A peer that failed has not been beaten.
  let isMet = !toBeat.some(({ values }) => values instanceof Error);
  console.log(`\n${title}${peers.length === 0 ? ', not compared with peers' : ''}`);
  for (const { name, role, dialect, values, median } of figures) {
    let line = `  ${name.padEnd(24)}`;
    if (values instanceof Error) line += ` failed: ${values.message.split('\n')[0]}`;
    else
      line += `${format(median).padStart(8)}  (${format(Math.min(...values))} to ${format(Math.max(...values))})`;
    if (role === 'ours') {
      const floor = figures.find((other) => other.role === 'floor' && other.dialect === dialect);
      const ratio = median / (floor?.median ?? Number.NaN);
      const misses = [
        !(ratio <= target) && `over ${target}`,
        !(median < limit) && `not under ${limit}`,
        ...toBeat.map((peer) => median >= peer.median && `not below ${peer.name}`),
      ].filter(Boolean);
      line = `${line.padEnd(56)}${ratio.toFixed(2)} × floor${misses.length > 0 ? `  MISSED: ${misses.join(', ')}` : ''}`;
      isMet &&= misses.length === 0;
    }
    console.log(line);
  }
  return isMet;
}

function medianOf(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

function format(value: number): string {
  return value.toFixed(value < 100 ? 1 : 0);
}
