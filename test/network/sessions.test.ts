import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { skipAhead, stopClock } from '../support/clock.ts';
import { scripted } from '../support/servers.ts';
import { answerTo, EVENTS, onCall, reach } from './direct.ts';
import { oldServer } from './old-server.ts';

async function withoutStream(prepare = (_response) => {}) {
  const server = await scripted('http', 'legacy');
  server.intercept = (_, { method }, response) => {
    prepare(response);
    return method === 'GET' && response.writeHead(405).end();
  };
  return server;
}

describe('a session that the server loses', () => {
  test.each([404, 400])('while it runs a call, which gets %i, leaves the outcome unknown', async (status) => {
    const server = await scripted('http', 'legacy');
    const { call } = reach(server.entry);
    // At first the client has no state to lose, and then it has.
    for (let round = 0; round < 2; round++) {
      const calls = onCall(server, (_, response) => {
        server.sessions.clear();
        response.writeHead(status).end();
      });
      await expect(call()).rejects.toHaveProperty('code', 'OUTCOME_UNKNOWN');
      expect(calls).toHaveLength(1);
      server.intercept = undefined;
      expect(await call()).toHaveProperty('session');
    }
  });

  test('as it goes down leaves the outcome unknown too', async () => {
    const server = await scripted('http', 'legacy');
    server.intercept = (line, _, response) =>
      /tools\/call|"ping"/.test(line) && response.writeHead(line.includes('"ping"') ? 503 : 404).end();
    await expect(reach(server.entry).call()).rejects.toHaveProperty('code', 'OUTCOME_UNKNOWN');
  });

  test('during a pause is found out before the next call is sent', async () => {
    const server = await scripted('http', 'legacy');
    const { call } = reach(server.entry);
    await call();
    server.sessions.clear();
    skipAhead(11_000);
    expect(await call()).toBe('STATE_LOST');
    expect(server.journal().filter(({ line }) => line.includes('tools/call'))).toHaveLength(1);
  });

  test('in a quick restart is found out too, though the server has no stream', async () => {
    const server = await withoutStream();
    const { call } = reach(server.entry);
    stopClock();
    await call();
    await server.stop();
    server.sessions.clear();
    await server.start();
    // By the end of another exchange, the closing of the connection has been seen.
    await fetch(server.entry.url);
    expect(await call()).toBe('STATE_LOST');
  });

  test.each(['close', 'Upgrade, Close'])('is not inferred from "Connection: %s"', async (value) => {
    const server = await withoutStream((response) => response.setHeader('connection', value));
    const { call } = reach(server.entry);
    stopClock();
    for (let round = 0; round < 3; round++) {
      await call();
      await fetch(server.entry.url);
    }
    expect(server.received('ping')).toEqual([]);
  });

  test.each([
    [410, 'Gone'],
    [401, 'Unauthorized: Session not found'],
  ])('and reports with %i "%s" is replaced', async (status, text) => {
    const server = await scripted('http', 'legacy');
    const { call } = reach(server.entry);
    const { session } = await call();
    server.intercept = (_, { headers }, response) =>
      headers['mcp-session-id'] === session && response.writeHead(status).end(text);
    skipAhead(11_000);
    expect(await call()).toBe('STATE_LOST');
    expect((await call()).session).not.toBe(session);
  });

  test('is not inferred from any other 401', async () => {
    const server = await scripted('http', 'legacy');
    const { call } = reach({ ...server.entry, headers: { authorization: 'Bearer key' } });
    const { session } = await call();
    onCall(server, (_, response) => response.writeHead(401).end('Your session has expired'));
    await expect(call()).rejects.toHaveProperty('code', 'COMPONENT_UNAUTHORIZED');
    server.intercept = undefined;
    expect((await call()).session).toBe(session);
  });

  test('is not inferred from a server that refuses every ping', async () => {
    const server = await scripted('http', 'legacy');
    let pings = 0;
    server.intercept = (line, _, response) =>
      line.includes('"ping"') && ++pings && response.writeHead(400).end();
    const { call } = reach(server.entry);
    const { session } = await call();
    for (const ms of [11_000, 22_000]) {
      skipAhead(ms);
      expect((await call()).session).toBe(session);
    }
    expect(pings).toBe(1);
  });
});

test("a call's stream is resumed though the first try gets 503", async () => {
  const server = await scripted('http', 'legacy');
  const calls = [];
  let tries = 0;
  server.intercept = (line, { headers }, response) => {
    if (line.includes('tools/call'))
      return calls.push(line) && response.writeHead(200, EVENTS).end('id: 1\ndata:\n\n');
    if (headers['last-event-id'] !== '1') return false;
    if (tries++ === 0) return response.writeHead(503).end();
    return response.writeHead(200, EVENTS).end(`id: 2\ndata: ${answerTo(calls[0], 'finished')}\n\n`);
  };
  expect([await reach(server.entry).call(), calls.length]).toEqual(['finished', 1]);
});

test.each([400, 404, 405, 406, 500])(
  'a server that answers the GET with %i works without it',
  async (status) => {
    const server = await scripted('http', 'legacy');
    server.intercept = (_, { method }, response) => method === 'GET' && response.writeHead(status).end();
    const { call } = reach(server.entry);
    expect((await call()).session).toBe((await call()).session);
  },
);

test.each([
  [404, ''],
  [405, '{"jsonrpc":"2.0","error":{"code":-32601,"message":"Method not allowed"},"id":null}'],
  [501, 'Unsupported method'],
])('a server of HTTP+SSE that answers a POST with %i is found to be one', async (status, body) => {
  const { url } = await oldServer((response) => response.writeHead(status).end(body));
  expect(await reach({ url }).call()).toBe('reached');
});

describe('a server of HTTP+SSE that opens its stream for a POST too', () => {
  test('is found to be one, and gets its cookie back', async () => {
    const { url, arrivals } = await oldServer();
    expect(await reach({ url }).call()).toBe('reached');
    expect(arrivals.at(-1)).toEqual({ route: 'POST /messages', cookie: 'replica=a' });
    await expect(reach({ url, protocol: 'legacy' }).call()).rejects.toThrow('Set its protocol to "sse"');
  });

  test('is believed to be one if declared so, and is pinged to keep its stream from idling', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    const { url, arrivals } = await oldServer();
    expect(await reach({ url, protocol: 'sse' }).call()).toBe('reached');
    expect(arrivals.map(({ route }) => route)).not.toContain('POST /mcp');
    const { length } = arrivals;
    vi.advanceTimersByTime(25_000);
    await expect.poll(() => arrivals).toHaveLength(length + 1);
  });
});
