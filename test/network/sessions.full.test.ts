import { once } from 'node:events';
import { expect, test } from 'vitest';
import { skipAhead } from '../support/clock.ts';
import { scripted } from '../support/servers.ts';
import { reach } from './direct.ts';

test('pings that hang hold up one call, and sessions are checked again once pings are answered', async () => {
  const server = await scripted('http', 'legacy');
  const { call } = reach(server.entry);
  await call();
  const hung = [];
  let givenUp = 0;
  server.intercept = (line, _, response) =>
    line.includes('"ping"') && hung.push(once(response, 'close').then(() => givenUp++));
  let skipped = 0;
  const afterPause = () => (skipAhead((skipped += 11_000)), call());

  expect(await afterPause()).toHaveProperty('session');
  await hung[0];
  for (let round = 0; round < 2; round++) expect(await afterPause()).toHaveProperty('session');
  // Both calls ended while one ping was open, so neither waited for it.
  await expect.poll(() => hung.length).toBe(2);
  expect(givenUp).toBe(1);

  server.intercept = undefined;
  await hung[1];
  while (server.received('ping').length < 2) await afterPause();
  server.sessions.clear();
  expect(await afterPause()).toBe('STATE_LOST');
});
