// What a new link is told, and where its reports go.
import type { Logger } from '@toolweave/tool-catalog';
import type { Credential } from '../credentials/credentials.ts';
import type { Events } from '../exchange/events.ts';
import { type Context, type Requester, requesterOf } from '../exchange/request.ts';
import type { Budget } from '../limits/budget.ts';
import type { LinkOptions } from './link.ts';
import { isListingLink, type LinkChoice, type LinkedServer } from './link-choice.ts';
import type { Slot } from './slot.ts';

/**
 * Which link announced a list change: the one that lists the server (`own`), a client's lasting one, or one opened
 * for a single call.
 */
export type ChangeOrigin = 'own' | { requester: Requester; slot: Slot } | 'temporary';

interface ReportingServer extends LinkedServer {
  readonly name: string;
  readonly onListChanged: ((origin: ChangeOrigin, caller?: string) => void) | undefined;
}

interface NewLink {
  readonly choice: LinkChoice;
  readonly context: Context;
  readonly credential: Credential;
  readonly slot: Slot;
  readonly onLost: () => void;
}

export function linkOptionsFor(
  server: ReportingServer,
  { logger, budget, events }: { logger: Logger; budget: Budget; events: Events },
  { choice, context, credential, slot, onLost }: NewLink,
): LinkOptions {
  const { name, credentials } = server;
  const { caller } = context.client;
  const isShared = server.isolation === 'shared';
  const requester = requesterOf(context);
  const { env, authorizer, mask, headersFor } = credential;
  const headers = choice.holder === 'router' ? headersFor({}) : credential.headers;
  const origin = isListingLink(server, choice)
    ? 'own'
    : choice.holder === 'client'
      ? { requester, slot }
      : 'temporary';
  // A link reports its loss twice: at once, and again when it knows how its process ended.
  let isLost = false;
  return {
    name,
    logger,
    budget,
    requester: isShared ? undefined : requester,
    headers,
    env,
    authorizer,
    mask,
    headersFor,
    passesHeaders: credentials.passHeaders,
    followsHeaders: credentials.passHeaders && !isShared,
    wantsListChanges: origin === 'own' || (origin !== 'temporary' && server.connector.stateIn === 'link'),
    onListChanged: () => server.onListChanged?.(origin, caller?.id),
    onProcess: (pid) => (slot.pid = pid),
    onStderr(line) {
      logger.debug({ component: name, line }, 'Server wrote to stderr');
      events.announce('stderr', () => ({ server: name, link: slot.id, line }));
    },
    onLost(reason) {
      // Our own closing of it is no loss.
      isLost ||= !slot.ended.aborted;
      if (!isLost) return;
      slot.lose(reason);
      slot.lossRecord.loss = reason;
      onLost();
    },
  };
}
