import { expect, test } from 'vitest';
import { InFlight } from './in-flight.ts';

test('an entry is deleted once, and the rest stay in order while they are deleted in turn', () => {
  const calls = new InFlight();
  for (const id of [3, 1, 2]) calls.set(id, { id });
  expect([calls.delete(1), calls.delete(1), calls.has(1), calls.get(1)]).toEqual([
    true,
    false,
    false,
    undefined,
  ]);

  const seen = [];
  for (const [id, call] of calls.entries()) seen.push([call.id, calls.delete(id)]);
  expect(seen).toEqual([
    [3, true],
    [2, true],
  ]);
  expect([...calls.entries()]).toEqual([]);
});
