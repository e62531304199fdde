import type { RawObject } from '@toolweave/tool-catalog/json';
import type { Client, Requester } from '../exchange/request.ts';
import { SPARE_IDLE_MS } from '../links/link-choice.ts';
import { LinkHolds } from '../links/link-holds.ts';
import type { Server } from '../links/server.ts';
import type { Slot } from '../links/slot.ts';
import { hasExtension } from '../protocol/capabilities.ts';
import { invalidParams, missingCapability } from '../protocol/rpc-error.ts';
import { TASKS_EXTENSION } from '../protocol/vocabulary.ts';
import type { Signer } from './signer.ts';

/** A child keeps running for a task that nobody asks about for this long. */
const UNPOLLED_MS = 60 * 60_000;
const ENDED = ['completed', 'failed', 'cancelled'];

/**
 * Task ids as clients see them: the server and its own id, signed for the client. A child's tasks
 * live in its memory, and two children may number theirs alike, so such an id also names its link.
 */
export class Tasks {
  readonly #signer: Signer;
  readonly #holds = new LinkHolds();

  constructor(signer: Signer) {
    this.#signer = signer;
  }

  /** Gives a task its exposed id. A child is kept while the task runs, and for its `idleTimeout` after. */
  expose(task: RawObject, server: Server, slot: Slot, client: Client): RawObject {
    const taskId = task.string('taskId');
    if (taskId === undefined) return task;
    const exposed = this.#signer.sign(
      [server.name, taskId, server.hasStateInLink ? slot.id : ''],
      `task ${client.principal}`,
    );
    const ms = ENDED.includes(task.string('status') ?? '')
      ? server.links.idleTimeout || SPARE_IDLE_MS
      : UNPOLLED_MS;
    if (server.hasStateInLink) this.#holds.set(exposed, slot, client, ms, undefined);
    return task.withString('taskId', exposed);
  }

  resolve(
    exposed: string,
    { client: { principal }, capabilities }: Requester,
  ): { server: string; taskId: string; slot?: Slot } {
    if (!hasExtension(capabilities, TASKS_EXTENSION)) {
      throw missingCapability({ extensions: { [TASKS_EXTENSION]: {} } });
    }
    const [server, taskId, link] = this.#signer.verify(exposed, `task ${principal}`) ?? [];
    const slot = this.#holds.get(exposed)?.slot;
    if (server === undefined || taskId === undefined || (link && !slot)) throw invalidParams('Unknown task');
    return { server, taskId, slot };
  }
}
