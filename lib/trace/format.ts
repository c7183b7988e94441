import * as z from 'zod';
import { numberAt, type Json } from '@/lib/json/value';
import { configFaultSchema } from '@/lib/target/spec';
import type { TraceEvent } from './events';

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
  stamp.extend({
    kind: z.enum(['stdout', 'stderr']),
    ...wireText,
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
  z.discriminatedUnion('phase', [
    lifecycle.extend({
      phase: z.literal('start'),
      target: z.string(),
      url: z.string().optional(),
      saved: z.array(z.string()).optional(),
      cwd: z.string().optional(),
      tap: z.boolean().optional(),
      configFaults: z.array(configFaultSchema).optional().catch(undefined),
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
      exitedByItself: z.boolean().optional(),
      diagnosis,
    }),
  ]),
]);

export type TraceLine =
  | { type: 'event'; event: TraceEvent }
  /** An event from a later release. Its numbers are still taken. */
  | { type: 'unknown'; seq: number; run: number }
  | { type: 'damaged' };

export function readTraceLine(line: string): TraceLine {
  const json = parseLine(line);
  const known = traceEvent.safeParse(json);
  if (known.success) return { type: 'event', event: known.data };
  const [seq, run] = [numberAt(json, 'seq'), numberAt(json, 'run')];
  return seq === undefined || run === undefined
    ? { type: 'damaged' }
    : { type: 'unknown', seq, run };
}

/** An event's own numbers are ordinary ones. Those whose digits matter are inside its `raw`. */
function parseLine(line: string): Json | undefined {
  try {
    return JSON.parse(line) as Json;
  } catch {
    return undefined;
  }
}
