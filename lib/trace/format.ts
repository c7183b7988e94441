import * as z from 'zod';
import { numberAt, type Json } from '@/lib/json/value';
import { SENDERS } from '@/lib/protocol/message';
import { TRANSPORT_KINDS } from '@/lib/protocol/transport';
import { compiledIfBusy } from '@/lib/schema/compiled';
import { configFaultSchema } from '@/lib/target/spec';

// Each kind of event is declared here, and nowhere else. This is the trace file's public format:
// read docs/trace-format.md before changing it.

const wireText = {
  raw: z.string(),
  /** The exact bytes, present only if they are not the UTF-8 of `raw`. */
  rawBase64: z.string().optional(),
};
/** The `seq` of the `http-request` event that began the exchange. */
const http = z.number();
/** The fields of the server-sent event that held the text. */
const sse = z.object({ event: z.string().optional(), id: z.string().optional() }).optional();
const headers = z.array(z.tuple([z.string(), z.string()]));
export const diagnosisSchema = z.object({
  cause: z.string(),
  evidence: z.array(z.string()),
  ownEvidence: z.array(z.string()).optional(),
  fix: z.string(),
  suggestedUrl: z.string().optional(),
});
const diagnosis = diagnosisSchema.optional();

const stamp = z.object({
  seq: z.number(),
  time: z.number(),
  run: z.number(),
  from: z.enum(SENDERS),
});
export const partSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('image'), mimeType: z.string(), data: z.string() }),
]);
/** The `seq` of the `model-request` event that began the exchange. */
const request = z.number();
/** The `seq` of the `begin` event of a conversation. */
const conversation = z.number();
const chat = stamp.extend({ kind: z.literal('chat'), conversation });
/** The `seq` of the `view-open` event of an app's view. */
const view = z.number();

/** What a view did besides sending messages. `raw` says it in words. */
export const viewReportSchema = z.object({
  type: z.enum(['console', 'error', 'blocked', 'load-failed', 'missing', 'ignored', 'stuck']),
  raw: z.string(),
  /** For `console`, the name of the function, such as `warn`. */
  level: z.string().optional(),
  /** What was blocked or did not load. For blocked code, a word such as `eval`. */
  url: z.string().optional(),
  /** The directive that blocked it, such as `connect-src`. */
  directive: z.string().optional(),
  /** For a blocked eval, the first 40 characters of the code. */
  sample: z.string().optional(),
  /** For `missing`, the message that the view did not send in time. */
  method: z.string().optional(),
});

const lifecycle = stamp.extend({ kind: z.literal('lifecycle') });

export const traceEventSchema = z.discriminatedUnion('kind', [
  stamp.extend({
    kind: z.literal('frame'),
    ...wireText,
    http: http.optional(),
    sse,
    /** The id of the call that this request continues. A call's id is the `seq` of its first frame. */
    call: z.number().optional(),
    /** The `seq` of the event that caused this frame. */
    parent: z.number().optional(),
    /** What the call is about, if that is not the tool, resource or prompt that the request names. */
    subject: z.string().optional(),
    /** A reloading tap wrote the frame: to the server if it is from `client`, else to the host. */
    byTap: z.boolean().optional(),
    /** A reloading tap did not pass the frame on. */
    withheld: z.boolean().optional(),
    /** How long before this event the host sent the frame, which then waited for a restart. */
    heldMs: z.number().optional(),
  }),
  stamp.extend({
    kind: z.literal('intercept'),
    /** The `seq` of the request's frame, also if it is the response that was intercepted. */
    request: z.number(),
    side: z.enum(['request', 'response']),
    action: z.enum([
      'held',
      'delayed',
      'passed',
      'released',
      'edited',
      'answered',
      'dropped',
      'withdrawn',
    ]),
    /** Whether a standing rule did it, and not the user by hand. */
    byRule: z.boolean().optional(),
  }),
  stamp.extend({
    kind: z.enum(['stdout', 'stderr']),
    ...wireText,
    /** The encoding in which `rawBase64` was read, if the user named one. */
    encoding: z.string().optional(),
  }),
  stamp.extend({
    kind: z.literal('http-request'),
    method: z.string(),
    url: z.string(),
    headers,
    body: z.string().optional(),
  }),
  stamp.extend({ kind: z.literal('http-response'), http, status: z.number(), headers }),
  stamp.extend({ kind: z.literal('http-body'), ...wireText, http, sse }),
  stamp.extend({ kind: z.literal('http-error'), http, message: z.string() }),
  stamp.extend({
    kind: z.literal('model-request'),
    ...wireText,
    url: z.string(),
    headers,
    /** How to read the exchange: the kind of API, and whether calls are tags in the text. */
    api: z.string().optional(),
    toolStyle: z.string().optional(),
    model: z.string().optional(),
    conversation: conversation.optional(),
    /** The id of the host profile by which the tools and results were written. */
    imitates: z.string().optional(),
    /** Where the key came from, such as the name of a variable. */
    keyFrom: z.string().optional(),
    /** A hash of what the model binds its signed reasoning to, if it does. */
    binding: z.string().optional(),
    /** No tokenizer needs fewer input tokens for the tools, the system prompt and the question. */
    fewestTokens: z.number().optional(),
    /** Set if a host sent the request, through a model tap. */
    tap: z.boolean().optional(),
  }),
  stamp.extend({ kind: z.literal('model-response'), request, status: z.number(), headers }),
  stamp.extend({ kind: z.literal('model-chunk'), ...wireText, request }),
  stamp.extend({
    kind: z.literal('model-end'),
    request,
    stopped: z.boolean().optional(),
    /** Why the network failed, or why the client stopped waiting. */
    diagnosis,
    /** Whether the same request may well get through. */
    transient: z.boolean().optional(),
  }),
  stamp.extend({
    kind: z.literal('view-open'),
    uri: z.string(),
    tool: z.string(),
    /** The `seq` of the `resources/read` request that brought the view. */
    read: z.number(),
    /** The Content-Security-Policy under which it runs. */
    policy: z.string(),
  }),
  stamp.extend({ kind: z.literal('view-message'), view, ...wireText }),
  stamp.extend({ kind: z.literal('view-report'), view, ...wireText, ...viewReportSchema.shape }),
  stamp.extend({ kind: z.literal('view-close'), view, diagnosis }),
  z.discriminatedUnion('phase', [
    chat.omit({ conversation: true }).extend({
      phase: z.literal('begin'),
      purpose: z.enum(['chat', 'eval', 'sampling']),
      title: z.string(),
    }),
    chat.extend({
      phase: z.literal('message'),
      parts: z.array(partSchema),
      /** The `seq` of an earlier message. That message and all after it leave the conversation. */
      replaces: z.number().optional(),
    }),
    chat.extend({ phase: z.literal('retry'), request, delayMs: z.number() }),
    chat.extend({
      phase: z.literal('call'),
      request,
      /** The call's place among those in the model's reply. */
      index: z.number(),
      /** The tool that the model's name stands for. `connection` is set if another trace has the call. */
      tool: z
        .object({ name: z.string(), server: z.string(), connection: z.string().optional() })
        .optional(),
      mistakes: z.array(z.object({ kind: z.string(), message: z.string() })),
    }),
    chat.extend({
      phase: z.literal('result'),
      request,
      index: z.number(),
      decision: z.enum(['allowed', 'edited', 'denied', 'refused', 'stand-in']),
      /** The JSON text that the user sent in place of the model's arguments. */
      edited: z.string().optional(),
      /** In the trace of the tool's connection, the `seq` of the request whose answer is the result. */
      frame: z.number().optional(),
      /** From the call's first request to its last answer. */
      durationMs: z.number().optional(),
      /** What the model is given. */
      parts: z.array(partSchema),
      isError: z.boolean(),
    }),
    chat.extend({
      phase: z.literal('end'),
      reason: z.enum(['answered', 'calls', 'steps', 'stopped', 'failed']),
    }),
  ]),
  z.discriminatedUnion('phase', [
    lifecycle.extend({
      phase: z.literal('start'),
      target: z.string(),
      url: z.string().optional(),
      saved: z.array(z.string()).optional(),
      cwd: z.string().optional(),
      tap: z.boolean().optional(),
      /** Set if the tap's target is a model's API, and no MCP server. */
      modelApi: z.boolean().optional(),
      configFaults: z.array(configFaultSchema).optional().catch(undefined),
    }),
    lifecycle.extend({
      phase: z.literal('connected'),
      transport: z.enum(TRANSPORT_KINDS),
      protocolVersion: z.string(),
    }),
    lifecycle.extend({
      phase: z.literal('abandoned'),
      request: z.number(),
      reason: z.enum(['cancelled', 'timeout', 'failed']),
      diagnosis,
    }),
    lifecycle.extend({
      phase: z.literal('end'),
      exitCode: z.number().optional(),
      signal: z.string().optional(),
      exitedByItself: z.boolean().optional(),
      /** A tap stopped the process in order to restart it. The host stays connected. */
      forReload: z.boolean().optional(),
      diagnosis,
    }),
  ]),
]);

export type TraceEvent = z.infer<typeof traceEventSchema>;

export type TraceLine =
  | { type: 'event'; event: TraceEvent }
  /** An event from a later release. It is skipped, but its numbers must not be given out again. */
  | { type: 'unknown'; seq: number; run: number }
  | { type: 'damaged' };

export function readTraceLine(line: string): TraceLine {
  const json = parseLine(line);
  const known = compiledIfBusy(traceEventSchema).safeParse(json);
  if (known.success) return { type: 'event', event: known.data };
  const [seq, run] = [numberAt(json, 'seq'), numberAt(json, 'run')];
  return seq === undefined || run === undefined
    ? { type: 'damaged' }
    : { type: 'unknown', seq, run };
}

/** The native parser is enough, because numbers whose digits matter are inside the `raw` text. */
function parseLine(line: string): Json | undefined {
  try {
    return JSON.parse(line) as Json;
  } catch {
    return undefined;
  }
}
