// Whoever can enter a socket's folder can use the socket, so the folder must be the user's alone.
import type { Stats } from 'node:fs';
import { chmod, lstat, mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { HostIoError } from '../error.ts';

/** macOS has room for 103 bytes, and Linux for 107. A longer path would be cut silently. */
const MAX_PATH_BYTES = 103;

/** Creates the folder of a Unix socket, and makes it private. Rejects with `BAD_SOCKET_PATH` if it cannot serve. */
export async function prepareSocketFolder(socket: string): Promise<void> {
  if (Buffer.byteLength(socket) > MAX_PATH_BYTES)
    throw new HostIoError(
      'BAD_SOCKET_PATH',
      `${socket} is past the limit of ${MAX_PATH_BYTES} bytes for a socket`,
    );
  const folder = dirname(socket);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const found = await lstat(folder);
  if (!isOwnFolder(found))
    throw new HostIoError(
      'BAD_SOCKET_PATH',
      `${folder} is a link or another user's, so it cannot hold the socket`,
    );
  if ((found.mode & 0o777) !== 0o700) await chmod(folder, 0o700);
}

/** Whether `lstat` found a folder of this user's, and not a link to one. */
export function isOwnFolder(found: Stats): boolean {
  return found.isDirectory() && found.uid === process.getuid?.();
}
