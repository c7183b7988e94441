import type * as z from 'zod';
import { msg } from '@/lib/i18n/text';
import {
  answerSchema,
  CHECKS_VERSION,
  checkSchema,
  checksFileSchema,
  expectationSchema,
  keptPieceSchema,
  keptSourceSchema,
  type Check,
} from './check';
import type { ListFormat } from './list-format';
import { readItem } from './list-read';

const RESULT_KEYS = ['isError', 'content', 'contents', 'structuredContent', 'messages'];
/** By a key of a check, the schema of the objects within its value. */
const NESTED_SCHEMAS: Partial<Record<string, z.ZodObject>> = {
  expect: expectationSchema,
  answers: answerSchema,
  keep: keptSourceSchema,
  use: keptPieceSchema,
};

export const CHECKS_FORMAT: ListFormat<Check> = {
  key: 'checks',
  noun: msg`check`,
  nounWithArticle: msg`a check`,
  version: CHECKS_VERSION,
  fileSchema: checksFileSchema,
  itemSchema: checkSchema,
  schemaAt: ([key]) => NESTED_SCHEMAS[String(key)] ?? checkSchema,
  placeOfKey: (key, schema) =>
    schema === expectationSchema && RESULT_KEYS.includes(key)
      ? msg`It belongs inside "result".`
      : undefined,
  contradictions: ({ expect }) =>
    expect?.result && expect.error
      ? [[['expect', 'error'], msg`An answer has a "result" or an "error", never both. Keep one.`]]
      : [],
};

/** One check, as it is edited in the page. */
export function readCheck(text: string): Check {
  return readItem(CHECKS_FORMAT, text);
}
