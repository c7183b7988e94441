import type { InputPrompt } from '@/lib/config/inputs';
import type { Diagnosis } from '@/lib/diagnosis';
import type { ListKind } from '@/lib/protocol/lists';
import type { ServerOffers } from '@/lib/protocol/server-info';
import type { LogLevel } from '@/lib/protocol/logs';
import type { TaskState } from '@/lib/protocol/tasks';
import type { ServerSpec } from '@/lib/target/spec';
import type { TransportKind } from '@/lib/trace/events';
import type { Row } from '@/lib/trace/rows';
import type { AuthorizationState } from './authorization-state';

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

export interface WatchState {
  files: number;
  /** Why some files are not watched. */
  fault: string | undefined;
  /** The file that changed last, if that was taken for the server's own doing. */
  ignored: string | undefined;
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
  /** The pages of tools as they were before the latest restart. */
  earlierTools: ResponseRef[];
  watch: WatchState | undefined;
  /** The subjects of the calls that are made again on a save. */
  reruns: string[];
  /** What the server is asking the user, oldest first. */
  questions: { id: number; method: string }[];
  /** The URIs of the resources that are kept up to date. */
  subscriptions: string[];
  authorization: AuthorizationState;
  tracePath: string;
  traceFault: Diagnosis | undefined;
  /** Set if this is a trace that is only read. `host` is the client that it recorded. */
  recording?: {
    phase: 'reading' | 'live' | 'ended';
    host: string | undefined;
    damagedLines: number;
  };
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

/** All rows, the server's output, or its logs from a level up. */
export type HistoryView = 'all' | 'output' | LogLevel;

/** The rows that match a filter, with bursts folded, except those that begin at these rows. */
export interface FilteredView {
  filter: string;
  unfolded: number[];
}

export interface RowWindow {
  /** What is wrong with the filter, if only the proxy can tell. */
  fault?: string;
  total: number;
  start: number;
  rows: Row[];
  /** While a filter is still at work, the share of the rows that it has been through. */
  searched?: number;
}

export type SavedServer = { name: string } & ({ spec: ServerSpec } | { fault: string });

export interface ChecksListing {
  path: string;
  /** `text` is the check's JSON, and `about` its method with what that names. */
  checks: { name: string; about: string; text: string }[];
  /** Why the file cannot be read. */
  fault?: string;
}

export interface StoredTrace {
  /** Its file's. */
  name: string;
  isTap: boolean;
  isLive: boolean;
  bytes: number;
  /** Milliseconds since 1970. */
  changed: number;
  host?: string;
  server?: string;
  target?: string;
}

export type ConfigSource = { path: string } | { text: string };

/** A password's default stays in the proxy, which uses it if the page gives no value. */
export interface AskedInput extends InputPrompt {
  isOptional: boolean;
}

export interface ConfiguredEntry {
  name: string;
  /** Its command or URL as it is written, with credentials masked. */
  command: string;
  settings: string[];
  isDisabled: boolean;
  /** What must be asked for first. */
  inputs: AskedInput[];
  notes: string[];
  fault: string | undefined;
}

export interface ConfigListing {
  source: ConfigSource;
  host?: string;
  /** It was given on the command line. */
  isNamed?: boolean;
  servers: ConfiguredEntry[];
  /** Why the whole cannot be read. */
  fault?: string;
}
