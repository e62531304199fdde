// Where the sockets lie.
import { once } from 'node:events';
import { lstat, readdir, rm } from 'node:fs/promises';
import { connect, type Socket } from 'node:net';
import { isAbsolute, join } from 'node:path';
import {
  codeOf,
  type Environment,
  ignore,
  isOwnFolder,
  prepareSocketFolder,
  userFolder,
} from '@toolweave/host-io';

const SOCKET_NAME = /^((\d+)-[\da-f]+)\.sock$/;

/**
 * The folders that may hold sockets. An editor and a shell may each lack variables that the other has, so an instance
 * listens in all of them, and a client looks in all.
 */
export function socketFolders(env: Environment): string[] {
  const homes = [env.XDG_RUNTIME_DIR, env.XDG_STATE_HOME].filter((home) => home && isAbsolute(home));
  const folders = [...homes, undefined].flatMap((XDG_STATE_HOME) => {
    try {
      return [join(userFolder('state', { ...env, XDG_STATE_HOME }), 'control')];
    } catch {
      // A container's user may have no home at all.
      return [];
    }
  });
  return [...new Set(folders)];
}

/** Makes the folder private, and gives the path for this instance's socket. */
export async function prepareSocket(folder: string, id: string): Promise<string> {
  const path = join(folder, `${id}.sock`);
  await prepareSocketFolder(path);
  return path;
}

/** None for a folder that is missing, or in which another user could pose as a Toolweave. */
export async function socketsIn(folder: string): Promise<{ id: string; pid: number; path: string }[]> {
  const names = await lstat(folder)
    .then((found) => (isOwnFolder(found) ? readdir(folder) : []))
    .catch(() => []);
  return names.flatMap((name) => {
    const [, id, pid] = SOCKET_NAME.exec(name) ?? [];
    return id ? [{ id, pid: Number(pid), path: join(folder, name) }] : [];
  });
}

/** Connects to a socket. If nobody listens there, it removes the file and gives nothing. */
export async function dial(path: string): Promise<Socket | undefined> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return socket.on('error', ignore);
  } catch (error) {
    const code = codeOf(error);
    if (code === 'ECONNREFUSED' || code === 'ENOTSOCK') await rm(path, { force: true });
    else if (code !== 'ENOENT') throw error;
    return undefined;
  }
}

/** Removes the sockets of processes that were killed. A pid may be another namespace's, so the socket has the last word. */
export async function removeStale(folder: string): Promise<void> {
  for (const { pid, path } of await socketsIn(folder)) if (!isRunning(pid)) (await dial(path))?.destroy();
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
