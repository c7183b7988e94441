import * as z from 'zod';
import { MAX_RULE_DELAY_MS } from '@/lib/limits';

const side = z.enum(['request', 'response']);

/** A breakpoint, whose action is `hold`, or a standing rule. */
export const interceptRuleSchema = z.object({
  filter: z.string(),
  side,
  action: z.discriminatedUnion('type', [
    z.object({ type: z.literal('hold') }),
    z.object({
      type: z.literal('delay'),
      ms: z.number().positive().max(MAX_RULE_DELAY_MS),
    }),
    /** `body` is the JSON text of an object that has a `result` or an `error`. */
    z.object({ type: z.literal('answer'), body: z.string() }),
  ]),
});

export const heldMessageSchema = z.object({
  side,
  /** The method and the name are the request's, also for a response. */
  method: z.string(),
  name: z.string(),
  /** The start of the request's arguments, which tells calls to one tool apart. */
  preview: z.string().optional(),
  raw: z.string(),
  /** Set if a standing rule will pass it after this long. */
  delayMs: z.number().optional(),
});

/** Each `body` is the JSON text of the message without its `jsonrpc`, `id` and `method`. */
export const decisionSchema = z.discriminatedUnion('action', [
  z.object({ action: z.enum(['passed', 'released', 'dropped']) }),
  z.object({ action: z.enum(['edited', 'answered']), body: z.string() }),
]);

export type InterceptRule = z.infer<typeof interceptRuleSchema>;
export type HeldMessage = z.infer<typeof heldMessageSchema>;
export type Decision = z.infer<typeof decisionSchema>;
export type Side = z.infer<typeof side>;
