import { isServed } from '../daemon/listen.ts';
import { socketPath } from '../places.ts';

/** Says where the daemon listens, after becoming it if there is none. */
export async function serve(): Promise<void> {
  const socket = await socketPath(process.env);
  if (!(await isServed(socket))) {
    const { startDaemon } = await import('../daemon/daemon.ts');
    await startDaemon(socket);
  }
  // Whoever started us may be gone by now.
  process.stdout.on('error', () => {}).write(`${JSON.stringify({ socket })}\n`);
}
