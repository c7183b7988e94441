import * as z from 'zod';
import { InputError } from '@/lib/errors';
import { tryParseJson } from '@/lib/json/text';
import { numberAt, stringAt } from '@/lib/json/value';
import type { TraceEvent } from './events';

const TRACE_FORMAT = 'mcp-inspect-trace';
const TRACE_VERSION = 1;

const wireText = { raw: z.string(), rawBase64: z.string().optional() };
const http = z.number();
const sse = z.object({ event: z.string().optional(), id: z.string().optional() }).optional();
const headers = z.array(z.tuple([z.string(), z.string()]));
const diagnosis = z
  .object({
    cause: z.string(),
    evidence: z.array(z.string()),
    fix: z.string(),
    suggestedUrl: z.string().optional(),
  })
  .optional();

const stamp = z.object({
  seq: z.number(),
  time: z.number(),
  run: z.number(),
  from: z.enum(['client', 'server', 'inspector']),
});
const lifecycle = stamp.extend({ kind: z.literal('lifecycle') });

const traceEvent: z.ZodType<TraceEvent> = z.discriminatedUnion('kind', [
  stamp.extend({ kind: z.literal('frame'), ...wireText, http: http.optional(), sse }),
  stamp.extend({ kind: z.enum(['stdout', 'stderr']), ...wireText }),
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
  z.discriminatedUnion('phase', [
    lifecycle.extend({
      phase: z.literal('start'),
      target: z.string(),
      url: z.string().optional(),
      saved: z.array(z.string()).optional(),
    }),
    lifecycle.extend({
      phase: z.literal('connected'),
      transport: z.enum(['stdio', 'http', 'sse']),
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
      diagnosis,
    }),
  ]),
]);

export function headerLine(writer: string, now: Date): string {
  return JSON.stringify({
    format: TRACE_FORMAT,
    version: TRACE_VERSION,
    createdAt: now.toISOString(),
    writer,
  });
}

/** Throws unless the line opens a trace that this release can read. */
export function checkHeader(line: string, fileName: string, purpose: 'record' | 'read'): void {
  const header = tryParseJson(line.trim());
  const version = numberAt(header, 'version');
  if (stringAt(header, 'format') !== TRACE_FORMAT || version === undefined) {
    throw new InputError(
      purpose === 'read'
        ? `${fileName} is not an mcp-inspect trace. Record one with --trace.`
        : `${fileName} exists and is not an mcp-inspect trace, so it was left alone. Name a new file.`,
    );
  }
  if (version > TRACE_VERSION) {
    throw new InputError(
      `${fileName} is a version ${version} trace, and this release reads up to version ${TRACE_VERSION}. Upgrade mcp-inspect.`,
    );
  }
}

export type TraceLine =
  | { type: 'event'; event: TraceEvent }
  /** An event from a later release. Its numbers are still taken. */
  | { type: 'unknown'; seq: number; run: number }
  | { type: 'damaged' };

export function readTraceLine(line: string): TraceLine {
  const json = tryParseJson(line);
  const known = traceEvent.safeParse(json);
  if (known.success) return { type: 'event', event: known.data };
  const [seq, run] = [numberAt(json, 'seq'), numberAt(json, 'run')];
  return seq === undefined || run === undefined
    ? { type: 'damaged' }
    : { type: 'unknown', seq, run };
}
