import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import type { Json, JsonObject, JsonPath } from '@/lib/json/value';
import type { ListKind } from '@/lib/protocol/lists';
import type { CorruptedLine } from '@/lib/protocol/corrupted-line';
import type { Subschema } from '@/lib/schema/subschemas';
import type { OpenRequest } from '@/lib/session/open-requests';
import type { PairedMessage } from '@/lib/session/run-observer';
import type { EventOf, TraceEvent, ViewReport } from '@/lib/trace/events';
import type { HttpFacts } from './http-facts';
import type { OutputVerdict } from './output-validator';
import type { RuleInfo, Source } from './problem';
import type { RunFacts } from './run-facts';

export interface Rule extends RuleInfo {
  /**
   * Called once for each run. Any state that the handlers keep must be bounded in size. `withdraw`
   * resolves what the rule has reported about the item that the handler was given.
   */
  watch: (report: Report, run: Readonly<RunFacts>, withdraw: () => void) => RuleHandlers;
}

/** `path` is relative to the value that the handler was given. */
export type Report = (detail: string, more?: { path?: JsonPath; fix?: string }) => void;

export interface SeenItem {
  kind: ListKind;
  address: string;
  definition: Json;
}

export interface SeenTool {
  name: string;
  definition: JsonObject;
  /** Every subschema of `inputSchema`, the root first. Paths are relative to the definition. */
  input: Subschema[];
  output: Subschema[];
}

export interface SeenToolResult extends OutputVerdict {
  tool: string;
  /** True if the result came from `tasks/get` or `tasks/result`, and not from `tools/call`. */
  isOfTask: boolean;
  /** The call's arguments. Undefined for a task whose arguments were too large to keep. */
  args: Json | undefined;
  result: JsonObject;
  /** The length of the frame that has the result. */
  length: number;
}

/** The answer to a `resources/read` of a tool's view. */
export interface SeenView {
  uri: string;
  /** A tool that has this view. It has only its `_meta`. */
  tool: JsonObject;
  error: Json | undefined;
  content: Json | undefined;
  /** Its entry in `resources/list`, which it need not have. */
  listed: Json | undefined;
  /** The `_meta.ui` that applies. */
  settings: JsonObject;
  /** Empty if there is none. */
  html: string;
}

/** One load of a view in the page. */
export interface RunningView {
  readonly uri: string;
  readonly settings: JsonObject;
  isInitialized: boolean;
  /** Set by a rule that has found a fault which can keep the view from starting. */
  hasKnownFault: boolean;
}

/** The argument of each kind of handler. */
export interface RuleInputs {
  /** Any event that has text: a frame, a line of output, an HTTP body. */
  text: { event: Extract<TraceEvent, { raw: string }>; size: number };
  /** A stdout line that is not a valid message, with any corrupted message found in it. */
  strayLine: { raw: string; corrupted: CorruptedLine | undefined };
  message: PairedMessage;
  /** A frame with no message in it. `error` is the parse error, if the frame is not valid JSON. */
  unreadFrame: { error: unknown };
  /** A request that will get no answer, and the event that says so. */
  unanswered: { request: OpenRequest; event: EventOf<'lifecycle'> };
  /** The start of the run, its end, and other events that are not traffic. */
  lifecycle: EventOf<'lifecycle'>;
  httpResponse: HttpFacts;
  /** A page of a list, before its items. `count` includes the pages before it. */
  page: { kind: ListKind; result: Json | undefined; isFirst: boolean; count: number };
  item: SeenItem;
  tool: SeenTool;
  toolResult: SeenToolResult;
  /** A content block, or a resource's contents, in any result. */
  content: JsonObject;
  /** An image, audio or blob, whose `key` holds base64. */
  binary: { block: JsonObject; key: string; data: string };
  /** Any read of a view, also one that failed, or of a view that only ChatGPT would show. */
  viewRead: SeenView;
  /** A read that brought HTML for a view that is declared the standard way. */
  viewDocument: SeenView;
  /** Anything that a running view posted. */
  viewMessage: { view: RunningView; raw: string; message: Json | undefined; method?: string };
  /** The host's answer to a view. Of the request's params, it has the `keys` and the `name`. */
  viewAnswer: {
    view: RunningView;
    request: { method: string; keys: string[]; name: string | undefined };
    error: Json | undefined;
  };
  viewReport: ViewReport & { view: RunningView };
  /** A view was removed because it failed. */
  viewFailure: Diagnosis;
}

export type RuleHandlers = { [Name in keyof RuleInputs]?: (seen: RuleInputs[Name]) => void };

/** A page of the specification. */
export function specification(page: string, version = '2025-11-25'): Source {
  return {
    title: msg`Specification`,
    url: `https://modelcontextprotocol.io/specification/${version}/${page}`,
  };
}

/** Where a host's limit is stated, or was reported by its users. */
export function hostSource(title: string, url?: string): Source {
  return { title, url, asOf: '2026-12' };
}

/** A user's report of what a host does. */
export function reportedSource(host: string, url: string): Source {
  return hostSource(msg`${host}, as reported`, url);
}

/** A version of a host that we ran. */
export function testedSource(host: string, url: string): Source {
  return hostSource(msg`${host}, as run`, url);
}
