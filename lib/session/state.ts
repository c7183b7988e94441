import type { Diagnosis } from '@/lib/diagnosis';
import type { ServerOffers } from '@/lib/protocol/server-info';
import type { TaskState } from '@/lib/protocol/tasks';
import type { TransportKind } from '@/lib/protocol/transport';
import type { Row } from './rows';

/** Where to find a response in the trace. */
export interface ResponseRef {
  event: number;
  id: string;
}

export interface ListState {
  status: 'unasked' | 'loading' | 'loaded';
  /** Those of the last finished listing, so that items stay on screen through a restart. */
  pages: ResponseRef[];
  count: number;
  /** Why the listing stopped short. */
  diagnosis?: Diagnosis;
  /** It stopped for want of an answer, and not for what an answer said. */
  isUnanswered?: true;
}

export interface Handshake {
  response: ResponseRef;
  transport: TransportKind;
  protocolVersion: string;
  serverName: string | undefined;
  serverVersion: string | undefined;
  offers: ServerOffers;
}

export interface Progress {
  progress: number;
  total: number | undefined;
  message: string | undefined;
}

/** A call of the user's, which may take several requests: rounds of input, or a task. */
export interface CallState {
  first: Row;
  /** The request whose answer is the call's result. */
  last: Row;
  phase: 'running' | 'done' | 'cancelled';
  /** A save brought it on. */
  isRerun: boolean;
  progress: Progress | undefined;
  task: TaskState | undefined;
  /** Why it stopped short, if not for the reason in `last`. */
  diagnosis: Diagnosis | undefined;
}
