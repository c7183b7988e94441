import { messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { syntaxErrorIn } from '@/lib/json/text';
import { isObject, type Json, type JsonObject } from '@/lib/json/value';
import type { ModelTool, ToolUse } from '@/lib/model/api';
import { argumentsOf } from '@/lib/model/writing';
import type { TimeLimited } from '@/lib/problems/tool-results';
import {
  createArgumentChecker,
  UNDECLARED,
  undeclaredKeysIn,
} from '@/lib/rules/client/argument-faults';
import { describeSchema } from '@/lib/schema/describe';
import type { Fault } from '@/lib/schema/fault';
import { isJavaScriptPattern } from '@/lib/schema/patterns';
import { quickLengthFor } from '@/lib/schema/quick-length';
import { withoutKeywords } from '@/lib/schema/without-keywords';
import { didYouMean } from '@/lib/text/near-match';
import { excerpt, quoted } from '@/lib/text/plain';
import type { Mistake } from './state';

const QUOTED_LENGTH = 300;

/** By schema, since an eval checks calls of the same tools thousands of times. */
const checkers = new WeakMap<
  JsonObject,
  { quickLength: number; check?: (args: Json) => Fault[] }
>();

export type MistakeKind =
  'cut-off' | 'unknown-tool' | 'invalid-json' | 'schema-mismatch' | 'invented-argument';

/** What is wrong with a call. Each message is worded for the model, which is given it. */
export function mistakesIn(
  call: ToolUse,
  tools: readonly ModelTool[],
  timeLimited: TimeLimited,
): (Mistake & { kind: MistakeKind })[] {
  if (call.isCutOff)
    return [{ kind: 'cut-off', message: msg`The output ended before the call was complete.` }];
  const args = argumentsOf(call);
  if (!args) return [{ kind: 'invalid-json', message: describeInvalid(call.arguments) }];
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool) {
    const hint = didYouMean(
      call.name,
      tools.map(({ name }) => name),
    );
    return [{ kind: 'unknown-tool', message: msg`There is no tool ${quoted(call.name)}.` + hint }];
  }
  const { length } = call.arguments;
  return faultsIn(args, tool.schema, length, timeLimited).map(({ path, keyword, message }) => {
    const name = quoted(path.join('.'));
    if (keyword === UNDECLARED)
      return {
        kind: 'invented-argument',
        message: msg`The argument ${name} is not in the tool's schema.`,
      };
    const fault = keyword === 'required' ? msg`is required, but missing` : message;
    return {
      kind: 'schema-mismatch',
      message: path.length > 0 ? msg`The argument ${name} ${fault}.` : msg`The input ${fault}.`,
    };
  });
}

function describeInvalid(written: string): string {
  const error = syntaxErrorIn(written);
  const start = excerpt(written, QUOTED_LENGTH);
  return error === undefined
    ? msg`The arguments are not a JSON object: ${start}`
    : msg`The arguments are not valid JSON (${messageOf(error)}): ${start}`;
}

/** A schema that cannot be applied is the server's fault, which its own problems report. */
function faultsIn(
  args: JsonObject,
  schema: Json | undefined,
  length: number,
  timeLimited: TimeLimited,
): Fault[] {
  if (!isObject(schema)) return [];
  try {
    const checker = checkers.get(schema) ?? { quickLength: quickLengthFor(schema) };
    checkers.set(schema, checker);
    const check = (): Fault[] =>
      (checker.check ??= createArgumentChecker(withUsablePatterns(schema)))(args);
    return length <= checker.quickLength ? check() : timeLimited(check);
  } catch {
    return undeclaredKeysIn(args, describeSchema(schema));
  }
}

/** One pattern that only Python can compile would leave all the other arguments unchecked. */
function withUsablePatterns(schema: JsonObject): JsonObject {
  return withoutKeywords(
    schema,
    (keyword, value) =>
      keyword === 'pattern' && typeof value === 'string' && !isJavaScriptPattern(value),
  );
}
