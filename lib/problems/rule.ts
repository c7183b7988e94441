import type { Json, JsonObject, JsonPath } from '@/lib/json/value';
import type { ListKind } from '@/lib/protocol/lists';
import type { MessageKind } from '@/lib/protocol/message';
import type { SpoiledLine } from '@/lib/protocol/spoiled-line';
import type { Subschema } from '@/lib/schema/subschemas';
import type { OpenRequest } from '@/lib/session/open-requests';
import type { EventOf, TraceEvent } from '@/lib/trace/events';
import type { HttpFacts } from './http-facts';
import type { OutputVerdict } from './output-judge';
import type { RuleInfo, Source } from './problem';
import type { RunFacts } from './run-facts';

export interface Rule extends RuleInfo {
  /** Called once for each run. Whatever the checks remember must be bounded. */
  watch: (report: Report, run: Readonly<RunFacts>) => RuleHandlers;
}

/** `path` starts at what the check was given. */
export type Report = (detail: string, more?: { path?: JsonPath; fix?: string }) => void;

export interface SeenMessage {
  event: EventOf<'frame'>;
  message: JsonObject;
  kind: MessageKind;
  /** For a response, what it answers. */
  request: OpenRequest | undefined;
  /** It is a response to a request that has had one. */
  isRepeat: boolean;
}

export interface SeenItem {
  kind: ListKind;
  address: string;
  definition: Json;
}

export interface SeenTool {
  name: string;
  definition: JsonObject;
  /** Every part of its `inputSchema`, the whole first. Paths start at the definition. */
  input: Subschema[];
  output: Subschema[];
}

export interface SeenToolResult extends OutputVerdict {
  tool: string;
  /** It came in answer to a request about a task, and not to the call. */
  isOfTask: boolean;
  result: JsonObject;
}

/** What a check can be given. */
export interface RuleInputs {
  /** Any event that has text: a frame, a line of output, an HTTP body. */
  text: { event: Extract<TraceEvent, { raw: string }>; size: number };
  /** A line where only messages may go, with any message that it spoils. */
  strayLine: { raw: string; spoiled: SpoiledLine | undefined };
  message: SeenMessage;
  /** A frame with no message in it. `error` is the parser's, if it is not even JSON. */
  unreadFrame: { error: unknown };
  /** A request that will get no answer, and the event that says so. */
  unanswered: { request: OpenRequest; event: EventOf<'lifecycle'> };
  /** The start of the run, its end, and the events between that are no traffic. */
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
