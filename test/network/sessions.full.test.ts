import { expect, test } from 'vitest';
import { skipAhead } from '../support/clock.ts';
import { scripted } from '../support/servers.ts';
import { reach } from './direct.ts';

test('a ping that hangs holds up one call, and sessions are checked again once pings are answered', async () => {
  const server = await scripted('http', 'legacy');
  const { call } = reach(server.entry);
  await call();
  const hung = [];
  server.intercept = (line, _, response) => line.includes('"ping"') && hung.push(response);
  let skipped = 0;
  const afterPause = () => (skipAhead((skipped += 11_000)), call());
  for (let round = 0; round < 2; round++) expect(await afterPause()).toHaveProperty('session');
  expect(hung).toHaveLength(1);

  server.intercept = undefined;
  hung[0].destroy();
  while (server.received('ping').length < 2) await afterPause();
  server.sessions.clear();
  expect(await afterPause()).toBe('STATE_LOST');
});
