import type { Diagnosis } from '@/lib/diagnosis';
import type { ServerOffers } from '@/lib/protocol/server-info';
import type { TaskState } from '@/lib/protocol/tasks';
import type { TransportKind } from '@/lib/protocol/transport';
import { FAILED_STATUSES, type Row } from './rows';

/** Where to find a response in the trace. */
export interface ResponseRef {
  event: number;
  id: string;
}

export interface ListState {
  status: 'unasked' | 'loading' | 'loaded';
  /** The pages of the last finished listing, so that items stay on screen through a restart. */
  pages: ResponseRef[];
  count: number;
  /** Why the listing stopped short. */
  diagnosis?: Diagnosis;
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

/** A call, which may take several requests: rounds of input, or a task. */
export interface CallState {
  /** The `seq` of its first frame. */
  id: number;
  /** The `seq` of the event that caused the call, unless the user made it. */
  parent: number | undefined;
  subject: string;
  run: number;
  first: Row;
  /** The request whose answer is the call's result. */
  last: Row;
  phase: 'running' | 'done' | 'cancelled';
  /** Whether the call was repeated because a file was saved. */
  isRerun: boolean;
  /** Whether another call of its run was running at the same time. */
  hasOverlapped?: true;
  progress?: Progress;
  task?: TaskState;
  /** Why the client gave up, if the last row does not say. */
  diagnosis?: Diagnosis;
}

export function hasFailed({ last, task }: Pick<CallState, 'last' | 'task'>): boolean {
  return FAILED_STATUSES.includes(last.status) || task?.status === 'failed';
}
