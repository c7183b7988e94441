import * as z from 'zod';
import type { ExchangeState } from '@/lib/chat/exchange-state';
import type { WrittenEntry } from '@/lib/config/write-entry';
import type { Copy } from '@/lib/copy/copies';
import type { CallOutput, RowWindow, ServerOutput } from '@/lib/history/views';
import { msg } from '@/lib/i18n/text';
import { MAX_CONFIG_BYTES } from '@/lib/limits';
import type { ItemMark, Problem, ProblemGroup } from '@/lib/problems/problem';
import { LIST_KINDS, type ListKind } from '@/lib/protocol/lists';
import { LOG_LEVELS } from '@/lib/protocol/logs';
import { PROTOCOL_CHOICES } from '@/lib/protocol/versions';
import type { Row } from '@/lib/session/rows';
import type { CallState } from '@/lib/session/state';
import { liveSettingsSchema, serverSpecSchema, type ServerSpec } from '@/lib/target/spec';
import type { EventOf, TraceEvent } from '@/lib/trace/events';
import { CHAT_OPERATIONS, type ChatOutputs } from './chat-contract';
import type { CheckResults } from './check-results';
import { EVAL_OPERATIONS, type EvalOutputs } from './eval-contract';
import type { ExportReview } from './export';
import { HOST_CHAT_OPERATIONS, type HostChatOutputs } from './host-chat-contract';
import { onConnection } from './inputs';
import {
  INTERCEPT_OPERATIONS,
  type InterceptOutputs,
  type InterceptState,
} from './intercept-contract';
import { MODEL_OPERATIONS, type ModelOutputs, type ModelsState } from './model-contract';
import type { SavedOutcome, SaveQuestion } from './saving';
import type {
  ChecksListing,
  ConfigListing,
  StoredTrace,
  ConnectionState,
  SavedServer,
} from './state';
import { SKILL_OPERATIONS, type SkillOutputs } from './skill-contract';
import { TIMELINE_OPERATIONS, type TimelineOutputs } from './timeline-contract';
import { VIEW_OPERATIONS, type ViewOutputs } from './view-contract';

const MAX_WINDOW_ROWS = 1000;

const index = z.int().min(0);
const filteredView = z.object({
  filter: z.string(),
  unfolded: z.array(index),
  cleared: z.object({ index, time: z.number() }).optional(),
});
/** A subject is the page's key for the item that is called, such as `tool:add`. */
const onSubject = onConnection.extend({ subject: z.string() });
const configText = z.string().max(MAX_CONFIG_BYTES, msg`A config may have up to 10 MiB`);
const savedName = z.string().trim().min(1);

/** What the page can ask of the proxy. The page imports only the types. */
export const OPERATIONS = {
  ...MODEL_OPERATIONS,
  open: z.object({ spec: serverSpecSchema }),
  restart: onConnection.extend({ spec: serverSpecSchema.optional() }),
  /** Restarts with this protocol version, and remembers the choice for the server. */
  switchProtocol: onConnection.extend({ protocol: z.enum(PROTOCOL_CHOICES) }),
  configure: onConnection.extend({ settings: liveSettingsSchema }),
  /** Each update is read as a call about `subject`, which is by default the resource itself. */
  subscribe: onConnection.extend({
    uri: z.string(),
    subscribed: z.boolean(),
    subject: z.string().optional(),
  }),
  question: onConnection.extend({ id: index }),
  /** `result` is JSON text. Without it, the question is rejected. */
  answer: onConnection.extend({ id: index, result: z.string().optional() }),
  signIn: onConnection.extend({ redirectUrl: z.url({ protocol: /^https?$/ }) }),
  /** Takes the query string of the OAuth redirect. */
  finishSignIn: z.object({ query: z.string() }),
  refreshToken: onConnection,
  signOut: onConnection,
  cancelSignIn: onConnection,
  disconnect: onConnection,
  close: onConnection,
  list: onConnection.extend({ kind: z.enum(LIST_KINDS) }),
  /** `params` is JSON text, so that numbers keep their digits. */
  call: onSubject.extend({ method: z.string(), params: z.string().optional() }),
  cancel: onSubject,
  runningSubjects: onConnection,
  sendByHand: onConnection.extend({ text: z.string() }),
  copies: onConnection.extend({ method: z.string(), params: z.string() }),
  /** With `params`, the tool is called again on each save. Without them, that is turned off. */
  rerunOnSave: onSubject.extend({ params: z.string().optional() }),
  calls: onSubject,
  rows: onConnection.extend({
    view: z.union([z.enum(['all', 'output', ...LOG_LEVELS]), filteredView]),
    start: z.union([index, z.literal('end')]),
    count: index.max(MAX_WINDOW_ROWS),
  }),
  row: onConnection.extend({ index }),
  lineOfRow: onConnection.extend({ view: filteredView, index }),
  outputOfCall: onSubject.extend({ id: index }),
  outputAround: onConnection.extend({ index }),
  /** `seq` is that of a `model-request`. */
  exchange: onConnection.extend({ seq: index }),
  linkedRows: onConnection.extend({ index }),
  events: onConnection.extend({ positions: z.array(index) }),
  problemGroups: onConnection,
  problemsOfRule: onConnection.extend({ rule: z.string(), count: index }),
  problemsOfRow: onConnection.extend({ index }),
  problemsOfItem: onConnection.extend({ kind: z.enum(LIST_KINDS), address: z.string() }),
  problemsOfView: onConnection.extend({ uri: z.string() }),
  itemMarks: onConnection,
  /** The choice is remembered for the server. */
  silence: onConnection.extend({ rule: z.string(), silenced: z.boolean() }),
  /** `known` is the revision of the file that the page has. */
  checks: z.object({ known: z.string().optional() }),
  /** Replaces the check `was` by `check`, both JSON text. Omit `was` to add, or `check` to remove. */
  editCheck: z
    .object({ was: z.string().optional(), check: z.string().optional() })
    .refine(({ was, check }) => was ?? check),
  runChecks: onConnection,
  /** Runs the saved check `id`, or the JSON text `draft` in its place, after the checks that it needs. */
  runCheck: onConnection.extend({ id: z.string().optional(), draft: z.string().optional() }),
  cancelChecks: onConnection,
  checkResults: onConnection,
  /** Takes the indexes of a call's first and last rows. */
  answersOfCall: onConnection.extend({ first: index, last: index }),
  ...VIEW_OPERATIONS,
  ...SKILL_OPERATIONS,
  ...CHAT_OPERATIONS,
  ...HOST_CHAT_OPERATIONS,
  ...TIMELINE_OPERATIONS,
  ...EVAL_OPERATIONS,
  ...INTERCEPT_OPERATIONS,
  traces: z.object({}),
  openTrace: z.object({ name: z.string() }),
  traceOf: onConnection,
  deleteTrace: z.object({ name: z.string() }),
  reviewExport: onConnection.extend({ filter: z.string(), added: z.array(z.string()) }),
  configs: z.object({}),
  pastedConfig: z.object({ text: configText }),
  /** `shown` is the command that the user saw. If the entry now differs, it is refused. */
  configuredSpec: z.object({
    source: z.union([z.object({ path: z.string() }), z.object({ text: configText })]),
    name: z.string(),
    shown: z.string(),
    inputs: z.record(z.string(), z.string()),
  }),
  /** `keepsFolder` is for a host with no `cwd`. It defaults to whether the server needs its folder. */
  hostEntry: onConnection.extend({
    host: z.string(),
    isTapped: z.boolean(),
    reloads: z.boolean().optional(),
    keepsFolder: z.boolean().optional(),
    /** The user's choices of which values to leave out, by their labels. */
    leftOut: z.record(z.string(), z.boolean()).optional(),
  }),
  savedServers: z.object({}),
  /** Switches to the server's connection if it has one. `reverts` discards its unsaved changes. */
  openSaved: z.object({ name: z.string(), reverts: z.boolean().optional() }),
  saveServer: z.object({
    name: savedName,
    spec: serverSpecSchema,
    /** The saved server to rename. */
    formerName: z.string().optional(),
    /** The connection that is saved. It takes on the settings. */
    connection: z.string().optional(),
    connects: z.boolean().optional(),
    /** The saved server as the form read it. For a connection, the proxy knows that. */
    seen: z.object({ name: z.string(), spec: serverSpecSchema }).optional(),
    /** The token of a `SaveQuestion` that the user agreed to. */
    confirmed: z.string().optional(),
  }),
  renameServer: z.object({ name: z.string(), newName: savedName }),
  duplicateServer: z.object({ name: z.string() }),
  forgetServer: z.object({ name: z.string() }),
};

export type Operation = keyof typeof OPERATIONS;

export type Input<Name extends Operation> = z.infer<(typeof OPERATIONS)[Name]>;

export interface Outputs
  extends
    ViewOutputs,
    InterceptOutputs,
    TimelineOutputs,
    SkillOutputs,
    ChatOutputs,
    HostChatOutputs,
    EvalOutputs,
    ModelOutputs {
  open: string;
  restart: undefined;
  switchProtocol: undefined;
  configure: undefined;
  subscribe: undefined;
  /** The question's params, as JSON text. */
  question: string;
  answer: undefined;
  /** The address at which to sign in, or null if there is none to open. */
  signIn: string | null;
  finishSignIn: { connection: string; succeeded: boolean };
  refreshToken: undefined;
  signOut: undefined;
  cancelSignIn: undefined;
  disconnect: undefined;
  close: undefined;
  list: undefined;
  /** Sent when the call has settled. Its response comes along, with its `raw` as the enclosure. */
  call: {
    calls: CallState[];
    answer?: { position: number; event: Omit<EventOf<'frame'>, 'raw'> };
    enclosure?: string;
  };
  cancel: undefined;
  /** The subjects that have a call under way. */
  runningSubjects: string[];
  /** The History row of the last line that was sent. */
  sendByHand: number;
  copies: Copy[];
  rerunOnSave: undefined;
  /** Oldest first. */
  calls: CallState[];
  rows: RowWindow;
  row: Row;
  lineOfRow: number;
  outputOfCall: CallOutput;
  outputAround: ServerOutput;
  exchange: ExchangeState;
  /** For a model's turn or a view's request, the calls that it caused. For such a call, its cause. */
  linkedRows: Row[];
  events: TraceEvent[];
  problemGroups: ProblemGroup[];
  problemsOfRule: Problem[];
  problemsOfRow: Problem[];
  problemsOfItem: Problem[];
  problemsOfView: Problem[];
  itemMarks: Record<ListKind, [address: string, mark: ItemMark][]>;
  silence: undefined;
  /** Null if the file has not changed. */
  checks: ChecksListing | null;
  editCheck: undefined;
  runChecks: undefined;
  runCheck: undefined;
  cancelChecks: undefined;
  checkResults: CheckResults | null;
  /** A check's `answers`, as JSON text. */
  answersOfCall: string;
  traces: StoredTrace[];
  /** The id to pass as `connection`. */
  openTrace: string;
  /** The name of the stored trace of a connection, which need not be open. */
  traceOf: string | null;
  deleteTrace: undefined;
  reviewExport: ExportReview;
  configs: ConfigListing[];
  pastedConfig: ConfigListing;
  configuredSpec: ServerSpec;
  hostEntry: WrittenEntry;
  savedServers: SavedServer[];
  /** The id to pass as `connection`. */
  openSaved: string;
  saveServer: SavedOutcome | SaveQuestion;
  renameServer: undefined;
  /** The name of the copy. */
  duplicateServer: string;
  forgetServer: undefined;
}

/** The last line of an export's response. HTTP headers are sent before the outcome is known. */
export type ExportOutcome = { events: number; masked: number } | { error: string };

export const pageMessageSchema = z.object({
  id: z.int(),
  operation: z.enum(Object.keys(OPERATIONS) as Operation[]),
  input: z.unknown(),
});

export type ProxyMessage =
  | { type: 'reply'; id: number; output?: unknown }
  | { type: 'refusal'; id: number; message: string }
  | { type: 'notice'; message: string }
  /** The language that was named at the start. `launch` tells one start of the proxy from the next. */
  | { type: 'language'; language: string; launch: string }
  /** The models or a key have changed. It precedes the reply, so no click can go to the former model. */
  | { type: 'models'; models: ModelsState }
  | { type: 'intercept'; state: InterceptState }
  | { type: 'connections'; connections: ConnectionState[] }
  /** The connection's trace has grown. `problems` is the revision number of its problems. */
  | { type: 'recorded'; connection: string; problems: number };
