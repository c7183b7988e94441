import type { InputPrompt } from '@/lib/config/inputs';
import type { Diagnosis } from '@/lib/diagnosis';
import type { ListKind } from '@/lib/protocol/lists';
import type { Handshake, ListState, ResponseRef } from '@/lib/session/state';
import type { ServerSpec } from '@/lib/target/spec';
import type { AuthorizationState } from './authorization-state';

export type ConnectionStatus = 'Connecting' | 'Connected' | 'Disconnected' | 'Failed';

export interface WatchState {
  files: number;
  /** Why some files are not watched. */
  fault: string | undefined;
  /** The file that changed last, if that was taken for the server's own doing. */
  ignored: string | undefined;
}

/** How a connection stands to the saved server that it was opened from, or saved as. */
export interface SavedState {
  name: string;
  /** The keys of the entry, such as `env`, that were changed in the connection and not saved. */
  unsaved: string[];
  /** The entry was changed elsewhere, after the connection read it. */
  isOutdated: boolean;
}

export interface ConnectionState {
  id: string;
  spec: ServerSpec;
  saved?: SavedState;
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
  /** The resources that are kept up to date, each with the subject that its updates are filed under. */
  subscriptions: { uri: string; subject: string | undefined }[];
  /** The History row of the message that the Console sent last. */
  consoleRow?: number;
  authorization: AuthorizationState;
  tracePath: string;
  traceFault: Diagnosis | undefined;
  /** Set if this is a trace that is only read. `host` is the client that it recorded. */
  recording?: {
    phase: 'reading' | 'live' | 'ended';
    host: string | undefined;
    damagedLines: number;
    hasConversations: boolean;
    /** Whether it holds a host's traffic with its model, and none with a server. */
    isModelTap: boolean;
    /** Set if the file stops in the middle of a line, or before its last run has ended. */
    cutOff?: 'line' | 'run';
  };
}

export type SavedServer = { name: string } & ({ spec: ServerSpec } | { fault: string });

/** A check or an eval case. `text` is its JSON, and `about` a line on what it asks. */
export interface ListedEntry {
  /** Changes whenever the entry does. */
  id: string;
  name: string;
  about: string;
  text: string;
}

export interface ChecksListing {
  path: string;
  /** Changes whenever the file does. */
  revision?: string;
  /** The names of the values that the checks keep. */
  kept: string[];
  checks: ListedEntry[];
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
  /** Whether `target` is a model's API. */
  isModelTap?: boolean;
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
