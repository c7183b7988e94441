import type { Diagnosis } from '@/lib/diagnosis';
import type { ListKind } from '@/lib/protocol/lists';
import type { ServerSpec } from '@/lib/target/spec';
import type { TransportKind } from '@/lib/trace/events';
import type { Row } from '@/lib/trace/rows';

export type ConnectionStatus = 'Connecting' | 'Connected' | 'Disconnected' | 'Failed';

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
}

export interface Handshake {
  response: ResponseRef;
  transport: TransportKind;
  protocolVersion: string;
  serverName: string | undefined;
  serverVersion: string | undefined;
  /** It declares the completions capability. */
  completes: boolean;
}

export interface ConnectionState {
  id: string;
  spec: ServerSpec;
  status: ConnectionStatus;
  /** Why it failed, or what a slow start is waiting for. */
  diagnosis: Diagnosis | undefined;
  /** The latest one that succeeded. */
  handshake: Handshake | undefined;
  lists: Record<ListKind, ListState>;
  tracePath: string;
  traceFault: Diagnosis | undefined;
}

export type HistoryView = 'all' | 'output';

export interface RowWindow {
  total: number;
  start: number;
  rows: Row[];
}

export type SavedServer = { name: string } & ({ spec: ServerSpec } | { fault: string });
