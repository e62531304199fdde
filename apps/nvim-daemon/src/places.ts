import { join } from 'node:path';
import { HostIoError, prepareSocketFolder, userFolder } from '@toolweave/host-io';
import manifest from '../package.json' with { type: 'json' };

/** The socket of this version's daemon, in a folder that only this user can enter. */
export async function socketPath(env: NodeJS.ProcessEnv): Promise<string> {
  const folder = userFolder('state', { ...env, XDG_STATE_HOME: env.XDG_RUNTIME_DIR || env.XDG_STATE_HOME });
  const path = join(folder, `nvim-${manifest.version}.sock`);
  await prepareSocketFolder(path).catch((cause: unknown) => {
    if (!(cause instanceof HostIoError)) throw cause;
    throw new Error(`${cause.message}. Set XDG_RUNTIME_DIR to a folder of your own with a short path.`, {
      cause,
    });
  });
  return path;
}

export function logPath(env: NodeJS.ProcessEnv): string {
  return join(userFolder('state', env), 'nvim.log');
}

export function choicesPath(env: NodeJS.ProcessEnv): string {
  return join(userFolder('state', env), 'nvim-choices.json');
}

export function outputFolder(env: NodeJS.ProcessEnv): string {
  return join(userFolder('state', env), 'outputs');
}

export function cacheFolder(env: NodeJS.ProcessEnv): string {
  return join(userFolder('cache', env), 'tools');
}

/** The same folder as for `toolweave login`, whose default the daemon cannot use: it has no editor's variables. */
export function loginFolder(env: NodeJS.ProcessEnv): string {
  return join(userFolder('data', env), 'logins');
}
