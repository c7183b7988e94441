import type { Json, JsonObject, JsonPath } from '@/lib/json/value';
import type { ListKind } from '@/lib/protocol/lists';
import type { CorruptedLine } from '@/lib/protocol/corrupted-line';
import type { Subschema } from '@/lib/schema/subschemas';
import type { OpenRequest } from '@/lib/session/open-requests';
import type { PairedMessage } from '@/lib/session/run-observer';
import type { EventOf, TraceEvent } from '@/lib/trace/events';
import type { HttpFacts } from './http-facts';
import type { OutputVerdict } from './output-validator';
import type { RuleInfo, Source } from './problem';
import type { RunFacts } from './run-facts';

export interface Rule extends RuleInfo {
  /** Called once for each run. Any state that the handlers keep must be bounded in size. */
  watch: (report: Report, run: Readonly<RunFacts>) => RuleHandlers;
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
  result: JsonObject;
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
}

export type RuleHandlers = { [Name in keyof RuleInputs]?: (seen: RuleInputs[Name]) => void };

/** A page of the specification. */
export function specification(page: string, version = '2025-11-25'): Source {
  return {
    title: 'Specification',
    url: `https://modelcontextprotocol.io/specification/${version}/${page}`,
  };
}

/** Where a host's limit is stated, or was reported by its users. */
export function hostSource(title: string, url?: string): Source {
  return { title, url, asOf: '2026-12' };
}
