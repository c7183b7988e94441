import * as z from 'zod';
import type { Json, JsonObject } from '@/lib/json/value';

export const CHECKS_FILE = 'mcp-inspect.checks.json';
export const CHECKS_VERSION = 1;

// These are the file's public format, and the source of the JSON Schema that editors use.

const anyObject = z.record(z.string(), z.unknown());

export const expectationSchema = z.strictObject({
  result: anyObject
    .optional()
    .describe('Parts that the result must have. Arrays match by position.'),
  error: anyObject
    .optional()
    .describe('Parts of the JSON-RPC error that the server must answer with.'),
  contains: z
    .string()
    .optional()
    .describe("Text that the result's text content, or the error's message, must contain."),
  maxMs: z
    .number()
    .positive()
    .optional()
    .describe('The longest that the call may take, in milliseconds.'),
  unlisted: z
    .literal(true)
    .optional()
    .describe('The check asks on purpose for a tool, prompt or resource that is not listed.'),
});

export const checkSchema = z.strictObject({
  name: z.string().min(1).describe('The name of the check in reports.'),
  method: z
    .string()
    .min(1)
    .meta({
      description: 'The JSON-RPC method.',
      examples: ['tools/call', 'resources/read', 'prompts/get', 'tools/list', 'ping'],
    }),
  params: anyObject.optional().describe('Its params, such as a tool\'s "name" and "arguments".'),
  expect: expectationSchema
    .optional()
    .describe('If omitted, any result that is not an error passes.'),
});

export const checksFileSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(CHECKS_VERSION),
    checks: z.array(checkSchema).describe('Run in this order, on one connection.'),
  })
  .meta({ title: 'mcp-inspect checks' });

export interface Expectation extends Record<string, Json | undefined> {
  result?: JsonObject;
  error?: JsonObject;
  contains?: string;
}

export interface Check {
  name: string;
  method: string;
  params?: JsonObject;
  expect?: Expectation;
}

/** A check, with its line number in the checks file. */
export interface PlacedCheck {
  check: Check;
  line: number;
}

/** A check is plain JSON, but its optional keys keep the compiler from inferring that. */
export function asJson(check: Check): Json {
  return check as Check & JsonObject;
}
