import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';

/** Opens a session with a program on stdio, as an editor does, and gives the tools of its first list. */
export async function firstList(child: { stdin: Writable; stdout: Readable }): Promise<{ name: string }[]> {
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const post = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  async function request(id: number, method: string, params = {}) {
    post({ id, method, params });
    for (;;) {
      const message = JSON.parse((await lines.next()).value ?? '');
      if (message.id === id) return message.result;
    }
  }

  const clientInfo = { name: 'bench', version: '1' };
  await request(1, 'initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
  post({ method: 'notifications/initialized' });
  return (await request(2, 'tools/list')).tools;
}
