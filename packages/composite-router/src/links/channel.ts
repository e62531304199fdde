import type { Pacing } from '@toolweave/host-io';
import type { Frame, Remains } from '@toolweave/tool-catalog/json';
import type { Flaw } from '../limits/flaw.ts';
import type { Room } from '../limits/intake.ts';
import type { Headers } from '../protocol/headers.ts';

/** Moves JSON-RPC messages to and from a server, and knows nothing of what they say. */
export interface Channel {
  /** Whether each request has a response stream of its own, so that all that arrives there belongs to that request. */
  readonly streamPerRequest: boolean;
  /** Whether the server may have dropped our session since we last heard from it. */
  readonly isSessionInDoubt?: boolean;
  /** What a child last wrote to stderr. */
  stderrTail?(): string;
  /** With a stream per request, this settles when that stream ends. */
  send(message: Frame, delivery: Delivery): Promise<void>;
  /** Opens the stream for what belongs to no request, where that takes a step of its own. */
  listen?(headers: Headers): Promise<void>;
  close(headers: Headers): Promise<void>;
}

export interface Delivery {
  readonly headers: Headers;
  /** A modern message, which belongs to no session and whose stream cannot be resumed. */
  readonly stateless?: boolean;
  /** Present for a request. */
  readonly call?: {
    readonly id: number;
    /** Aborts when nobody waits for the answer any more. */
    readonly signal: AbortSignal | undefined;
    /** Whether no other request was waiting for this server's answer when it was made. */
    readonly isAlone: boolean;
    isOpen(): boolean;
  };
}

export interface ChannelEvents {
  /** `callId` names the request on whose stream the message came. Its bytes are known to be UTF-8. */
  receive(message: Buffer, callId?: number): void;
  /** A message was not read. Without `remains`, nothing more comes on its stream. */
  unreadable(flaw: Flaw, remains: Remains | undefined, callId?: number): void;
  /** Where the messages of a request's stream are counted, or without `callId` those of the link's own. */
  roomFor(callId?: number): Room;
  pacingFor(room: Room): Pacing;
  noise(text: string): void;
  /** The server has forgotten our session, or can answer no more. The reason is worded as for `closed`. */
  sessionLost(reason: string): void;
  /** Nothing more will arrive. The reason completes a sentence that starts with the server. */
  closed(reason: string): void;
}

export type OpenChannel = (events: ChannelEvents, signal: AbortSignal) => Promise<Channel>;
