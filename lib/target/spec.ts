import * as z from 'zod';
import { MAX_TIMEOUT_MS } from '@/lib/limits';
import { PROTOCOL_CHOICES } from '@/lib/protocol/versions';

const args = z.array(z.string());
const textMap = z.record(z.string(), z.string());

const targetSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('demo') }),
  z.object({
    kind: z.literal('file'),
    path: z.string().min(1),
    /** The Python object to serve, from `server.py:app`. */
    object: z.string().optional(),
    args,
  }),
  z.object({ kind: z.literal('command'), command: z.string().min(1), args }),
  z.object({ kind: z.literal('url'), url: z.url({ protocol: /^https?$/ }) }),
]);

export const serverOptionsSchema = z.object({
  env: textMap.optional(),
  cwd: z.string().optional(),
  cleanEnv: z.boolean().optional(),
  headers: textMap.optional(),
  transport: z.enum(['stdio', 'http', 'sse']).optional(),
  protocol: z.enum(PROTOCOL_CHOICES).optional(),
  timeoutMs: z.int().min(1).max(MAX_TIMEOUT_MS).optional(),
  /** Where the started process listens, if it serves HTTP and not stdio. */
  servesAt: z.url({ protocol: /^https?$/ }).optional(),
});

export const serverSpecSchema = serverOptionsSchema.extend({ target: targetSchema });

export type Target = z.infer<typeof targetSchema>;
export type ProcessTarget = Exclude<Target, { kind: 'url' }>;
export type FileTarget = Extract<Target, { kind: 'file' }>;

/** All that is needed to start or dial a server. */
export type ServerSpec = z.infer<typeof serverSpecSchema>;
