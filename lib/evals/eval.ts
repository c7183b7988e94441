import * as z from 'zod';
import type { Placed } from '@/lib/checks/list-format';
import { english, msg } from '@/lib/i18n/text';
import type { Json, JsonObject } from '@/lib/json/value';
import { MAX_STEPS } from '@/lib/limits';

export const EVALS_FILE = 'mcp-inspect.evals.json';
export const EVALS_VERSION = 1;
/** The key of an expected value that lists alternatives. */
export const ANY_OF = '$anyOf';

export const DEFAULT_CONCURRENCY = 4;
export const MAX_CONCURRENCY = 64;
/** Of one case with one model. */
export const MAX_RUNS = 1000;
/** Of all cases with all models. */
export const MAX_TOTAL_RUNS = 100_000;
const MAX_EXPECTED_CALLS = 100;

// These are the file's public format, and the source of the JSON Schema that editors use.

const words = z.string().regex(/\S/, msg`This text must not be blank.`);
const toolNames = z.array(z.string().min(1));

export const expectedCallSchema = z.strictObject({
  tool: z
    .string()
    .min(1)
    .describe(english`The tool's name, as the server lists it.`),
  arguments: z
    .record(z.string(), z.unknown())
    .optional()
    .describe(english`Arguments that the call must have. { "$anyOf": [...] } lists alternatives.`),
  exact: z
    .boolean()
    .optional()
    .describe(english`Any other argument must be left out, or have its default.`),
  isError: z
    .boolean()
    .optional()
    .describe(english`With "runTools", the tool must fail. By default it must succeed.`),
});

export const textAlternativesSchema = z.strictObject({ [ANY_OF]: z.array(words).min(1) });

export const evalExpectationSchema = z.strictObject({
  calls: z
    .array(expectedCallSchema)
    .max(MAX_EXPECTED_CALLS)
    .describe(english`The calls that the model must make. [] means none.`),
  ordered: z
    .boolean()
    .optional()
    .describe(english`The calls must come in this order.`),
  allowOtherCalls: z
    .union([z.boolean(), toolNames], msg`This must be true, or a list of the tools to allow.`)
    .optional()
    .describe(english`Allows further calls: true for any tool, or a list of tools.`),
  forbidden: toolNames.optional().describe(english`Tools that the model must not call.`),
  contains: z
    .union(
      [words, textAlternativesSchema, z.array(z.union([words, textAlternativesSchema]))],
      msg`This must be a text, { "$anyOf": [texts] }, or a list of those.`,
    )
    .optional()
    .describe(english`Text that the model's last answer must contain. With a list, all of it.`),
});

export const evalTurnSchema = z.strictObject({
  prompt: words.describe(english`What the user says.`),
  expect: evalExpectationSchema,
  results: z
    .record(z.string(), z.string())
    .optional()
    .describe(english`By tool name, a text that the model is given in place of running the tool.`),
});

export const evalSchema = z.strictObject({
  name: z
    .string()
    .min(1)
    .describe(english`The name of the case in reports.`),
  ...evalTurnSchema.partial().shape,
  turns: z
    .array(evalTurnSchema)
    .min(1)
    .optional()
    .describe(english`Several messages of one conversation, in place of "prompt" and "expect".`),
  system: z
    .string()
    .optional()
    .describe(english`A system prompt. The server's instructions follow it.`),
  runTools: z
    .boolean()
    .optional()
    .describe(english`Run the expected and allowed calls on the server.`),
  maxSteps: z
    .int()
    .positive()
    .max(MAX_STEPS)
    .optional()
    .describe(english`The most replies of the model to one message. The default is 10.`),
  runs: z
    .int()
    .positive()
    .max(MAX_RUNS)
    .optional()
    .describe(english`How often to run the case, unless --runs is given. The default is 1.`),
  passRate: z
    .number()
    .positive()
    .max(1)
    .optional()
    .describe(english`The share of runs that must pass, such as 0.8. The default is 1.`),
});

export const evalsFileSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(EVALS_VERSION),
    evals: z.array(evalSchema),
  })
  .meta({ title: 'mcp-inspect evals' });

export interface ExpectedCall extends Omit<z.infer<typeof expectedCallSchema>, 'arguments'> {
  arguments?: JsonObject;
}

export interface EvalExpectation extends Omit<z.infer<typeof evalExpectationSchema>, 'calls'> {
  calls: ExpectedCall[];
}

export interface EvalTurn {
  prompt: string;
  expect: EvalExpectation;
  results?: Record<string, string>;
}

/** It has either `prompt` and `expect`, or `turns`. `turnsOf` reads both forms. */
export interface EvalCase extends Partial<EvalTurn> {
  name: string;
  turns?: EvalTurn[];
  system?: string;
  runTools?: boolean;
  /** These three may be exact numbers, such as `0.80`. Read them with `numberAt`. */
  maxSteps?: Json;
  runs?: Json;
  passRate?: Json;
}

export type PlacedEval = Placed<EvalCase>;

export function turnsOf({ turns, prompt, expect, results }: EvalCase): EvalTurn[] {
  return turns ?? (prompt !== undefined && expect ? [{ prompt, expect, results }] : []);
}

/** The text that stands in for a tool's result in this turn, if the case gives one. */
export function standInFor({ results = {} }: EvalTurn, tool: string): string | undefined {
  return Object.hasOwn(results, tool) ? results[tool] : undefined;
}

/** What an answer must contain: for each piece, the texts of which one is enough. */
export function textsExpectedBy({ contains = [] }: EvalExpectation): string[][] {
  return [contains].flat().map((piece) => (typeof piece === 'string' ? [piece] : piece[ANY_OF]));
}
