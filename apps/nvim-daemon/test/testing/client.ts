import { spawn } from 'node:child_process';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { createRpcPeer } from '@toolweave/host-io';
import { expect } from 'vitest';
import { dial } from '../../src/client/dial.ts';
import { socketPath } from '../../src/places.ts';
import { DAEMON } from './programs.ts';
import type { User } from './user.ts';

/** Runs `toolweave-nvim serve`, and gives the socket that it names. */
export async function serve(user: User, variables = {}): Promise<string> {
  const child = spawn(process.execPath, [DAEMON, 'serve'], { env: { ...user.env, ...variables } });
  for await (const line of createInterface({ input: child.stdout })) return JSON.parse(line).socket;
  throw new Error(await text(child.stderr));
}

/** An editor that speaks the protocol itself. Its user gives the `answers` in turn: an item's label, or text to type. */
export async function attach(user: User, { cwd = user.project, env = {}, id, ...options } = {}) {
  const socket = (await dial(await socketPath(user.env))) ?? connect(await serve(user));
  const [answers, prompts, heard] = [[], [], []];
  const answer = (reply) => (params) => {
    prompts.push(params);
    return answers.length > 0 ? reply(answers.shift(), params) : {};
  };
  const hear = (method) => [method, (params) => heard.push({ method, ...params })];
  const peer = createRpcPeer({
    input: socket,
    output: socket,
    cancelMethod: 'cancel',
    requests: {
      select: answer((label, { items }) => ({ index: items.indexOf(label) + 1 })),
      input: answer((text) => ({ text })),
    },
    notifications: Object.fromEntries(['changed', 'progress', 'message', 'open', 'login_page'].map(hear)),
  });
  user.belongings.use(peer);

  const settings = {
    protocol: 1,
    id,
    cwd,
    env: { ...user.env, ...env },
    options: { include: ['*'], grace: 0, ...options },
  };
  const call = (name: string, args: object | string = {}, more = {}, signal?) =>
    peer.request(
      'call',
      { name, arguments: typeof args === 'string' ? args : JSON.stringify(args), ...more },
      { signal },
    );
  const catalog = (wait = true) => peer.request('catalog', { wait });

  return {
    ...peer,
    ...(await peer.request('attach', settings)),
    settings,
    answers,
    prompts,
    heard,
    call,
    catalog,
    names: async (wait = true) => (await catalog(wait)).tools.map(({ name }) => name),
    async json(name: string, args = {}) {
      const outcome = await call(name, args, { truncate: false });
      expect(outcome).toMatchObject({ success: true });
      return JSON.parse(outcome.output);
    },
  };
}
