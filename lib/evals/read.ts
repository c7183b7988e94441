import type * as z from 'zod';
import type { ListFormat } from '@/lib/checks/list-format';
import { readItem } from '@/lib/checks/list-read';
import { msg } from '@/lib/i18n/text';
import type { JsonPath } from '@/lib/json/value';
import { contradictionsIn } from './contradictions';
import {
  evalExpectationSchema,
  EVALS_VERSION,
  evalSchema,
  evalsFileSchema,
  evalTurnSchema,
  expectedCallSchema,
  textAlternativesSchema,
  type EvalCase,
} from './eval';

/** By a key, the schema of the objects within its value. */
const NESTED_SCHEMAS: Partial<Record<string, z.ZodObject>> = {
  turns: evalTurnSchema,
  expect: evalExpectationSchema,
  calls: expectedCallSchema,
  contains: textAlternativesSchema,
};

export const EVALS_FORMAT: ListFormat<EvalCase> = {
  key: 'evals',
  noun: msg`eval`,
  nounWithArticle: msg`an eval`,
  version: EVALS_VERSION,
  fileSchema: evalsFileSchema,
  itemSchema: evalSchema,
  schemaAt,
  placeOfKey,
  contradictions: contradictionsIn,
};

/** One case, as it is edited in the page. */
export function readEval(text: string): EvalCase {
  return readItem(EVALS_FORMAT, text);
}

function schemaAt(path: JsonPath): z.ZodObject {
  return NESTED_SCHEMAS[path.findLast((step) => typeof step === 'string') ?? ''] ?? evalSchema;
}

function placeOfKey(key: string, schema: z.ZodObject): string | undefined {
  if (schema === expectedCallSchema && key === 'name') return msg`Write "tool".`;
  if (Object.hasOwn(evalExpectationSchema.shape, key)) return msg`It belongs directly in "expect".`;
  if (Object.hasOwn(expectedCallSchema.shape, key)) return msg`It belongs in one of "calls".`;
  if (Object.hasOwn(evalTurnSchema.shape, key)) return msg`It belongs beside "expect".`;
  return Object.hasOwn(evalSchema.shape, key)
    ? msg`It belongs beside the name of the eval.`
    : undefined;
}
