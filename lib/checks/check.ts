import * as z from 'zod';
import { english, msg } from '@/lib/i18n/text';
import type { Json, JsonObject } from '@/lib/json/value';

export const CHECKS_FILE = 'mcp-inspect.checks.json';
export const CHECKS_VERSION = 1;
export const ANSWERED_METHODS = ['elicitation/create', 'sampling/createMessage'] as const;

// These are the file's public format, and the source of the JSON Schema that editors use.

const anyObject = z.record(z.string(), z.unknown());

export const expectationSchema = z.strictObject({
  result: anyObject
    .optional()
    .describe(english`Parts that the result must have. Arrays match by position.`),
  error: anyObject
    .optional()
    .describe(english`Parts of the JSON-RPC error that the server must answer with.`),
  contains: z
    .string()
    .optional()
    .describe(english`Text that the result's text content, or the error's message, must contain.`),
  maxMs: z
    .number()
    .positive()
    .optional()
    .describe(english`The longest that the call may take, in milliseconds.`),
  unlisted: z
    .literal(true)
    .optional()
    .describe(
      english`The check asks on purpose for a tool, prompt or resource that is not listed.`,
    ),
});

export const answerSchema = z.strictObject({
  method: z.enum(ANSWERED_METHODS).describe(english`The method of the server's request.`),
  result: anyObject
    .optional()
    .describe(english`What to answer. If omitted, the request is rejected.`),
});

const KEEP_SHAPE = msg`A value is kept from a pointer such as "/result/structuredContent/id", or from { "from": pointer, "match": pattern }.`;
const USE_SHAPE = msg`This must be the name of a kept value, or a list of texts and { "kept": name } to join.`;
const USE_PLACE = msg`This must point into "params", "expect" or the "result" of an answer, as "/params/arguments/id" does.`;

const answerPointer = z.string().regex(/^\/(?:result|error)(?:\/|$)/, KEEP_SHAPE);

export const keptSourceSchema = z.strictObject({
  from: answerPointer,
  match: z
    .string()
    .refine(isPattern, msg`This is not a valid JavaScript regular expression.`)
    .optional()
    .describe(english`A regular expression. Its first group, or else its whole match, is kept.`),
});

export const keptPieceSchema = z.strictObject({ kept: z.string().min(1) });

const usePointer = z
  .string()
  .regex(/^\/(?:(?:params|expect\/(?:result|error)|answers\/\d+\/result)\/|expect\/contains$)/);
const useSchema = z.union(
  [z.string().min(1), z.array(z.union([z.string(), keptPieceSchema]))],
  USE_SHAPE,
);

export const checkSchema = z.strictObject({
  name: z
    .string()
    .min(1)
    .describe(english`The name of the check in reports.`),
  method: z
    .string()
    .min(1)
    .meta({
      description: english`The JSON-RPC method.`,
      examples: ['tools/call', 'resources/read', 'prompts/get', 'tools/list', 'ping'],
    }),
  params: anyObject
    .optional()
    .describe(english`Its params, such as a tool's "name" and "arguments".`),
  expect: expectationSchema
    .optional()
    .describe(english`If omitted, any result that is not an error passes.`),
  answers: z
    .array(answerSchema)
    .optional()
    .describe(english`The answers to the server's elicitations and sampling requests, in order.`),
  keep: z
    .record(z.string(), z.union([answerPointer, keptSourceSchema], KEEP_SHAPE))
    .optional()
    .describe(english`Values to keep for later checks: by name, a JSON Pointer into the answer.`),
  use: z
    .record(usePointer, useSchema, {
      error: ({ code }) => (code === 'invalid_key' ? USE_PLACE : undefined),
    })
    .optional()
    .describe(
      english`Where kept values go: by a JSON Pointer into this check, the name of a value.`,
    ),
});

export const checksFileSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(CHECKS_VERSION),
    checks: z.array(checkSchema).describe(english`Run in this order, on one connection.`),
  })
  .meta({ title: 'mcp-inspect checks' });

export interface Expectation extends Record<string, Json | undefined> {
  result?: JsonObject;
  error?: JsonObject;
  contains?: string;
}

export interface Answer {
  method: string;
  result?: JsonObject;
}

export type KeptSource = z.infer<typeof keptSourceSchema>;
export type Use = z.infer<typeof useSchema>;

export interface Check {
  name: string;
  method: string;
  params?: JsonObject;
  expect?: Expectation;
  answers?: Answer[];
  keep?: Record<string, string | KeptSource>;
  use?: Record<string, Use>;
}

/** A check, with its line number in the checks file. */
export interface PlacedCheck {
  check: Check;
  line: number;
}

function isPattern(text: string): boolean {
  try {
    new RegExp(text);
    return true;
  } catch {
    return false;
  }
}
