import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { createRpcPeer, type RpcPeer } from '@toolweave/host-io';
import { socketPath } from '../places.ts';
import { dial } from './dial.ts';

const ATTEMPTS = 3;

/** Connects to the daemon, starting it if need be. */
export async function connectDaemon(): Promise<RpcPeer> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const daemon = (await findDaemon()) ?? (await spawnDaemon().then(findDaemon));
    if (daemon) return daemon;
  }
  throw new Error('The daemon stops as soon as it starts. Run "toolweave-nvim serve" to see why.');
}

/** Connects to the daemon if it runs. It has answered once, so it is not about to stop for being idle. */
export async function findDaemon(): Promise<RpcPeer | undefined> {
  const socket = await dial(await socketPath(process.env));
  if (!socket) return undefined;
  const peer = createRpcPeer({ input: socket, output: socket });
  return peer.request('ping').then(
    () => peer,
    () => undefined,
  );
}

/** The daemon is meant to outlive us, so it is not supervised, and leaves any tree that we are part of. */
async function spawnDaemon(): Promise<void> {
  const { spawn } = await import('node:child_process');
  // All chunks of the bundle sit beside its entries.
  const child = spawn(process.execPath, [join(import.meta.dirname, 'bin.js'), 'serve'], {
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { ...process.env, TOOLWEAVE_TREE: undefined },
  });
  const complaint = text(child.stderr).catch(() => '');
  const failure = once(child, 'close').then(async () => {
    throw new Error(`The daemon did not start. ${await complaint}`.trim());
  });
  await Promise.race([once(child.stdout, 'data'), failure]);
  child.stdout.destroy();
  child.stderr.destroy();
  child.unref();
}
