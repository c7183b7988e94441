import { msg } from '@/lib/i18n/text';
import { at, isObject, type Json } from '@/lib/json/value';
import { HOST_SOURCES } from '@/lib/problems/host-sources';
import { specification, type Rule, type SeenItem } from '@/lib/problems/rule';
import type { TimeLimited } from '@/lib/problems/tool-results';
import { promptSchema } from '@/lib/protocol/argument-schemas';
import type { Fault } from '@/lib/schema/fault';
import { quickLengthFor } from '@/lib/schema/quick-length';
import { quoted } from '@/lib/text/plain';
import { createArgumentChecker, isMasked, UNDECLARED } from './argument-faults';
import { KnownItems } from './known-items';
import { whenTapped } from './tapped';

const SHOWN_FAULTS = 4;
const FOR_UNDECLARED = msg`Most servers drop an argument that they do not declare, so the model may wrongly believe that it took effect. If the argument is needed, declare it. If not, list the valid arguments in the description.`;
const FOR_GEMINI_CLI = msg`Gemini CLI adds "wait_for_previous" to every tool, and sends it if the model sets it. The server should ignore this argument.`;

interface Checker {
  /** Undefined if the item has no schema, or once a check has thrown or timed out. */
  schema: Json | undefined;
  check?: (args: Json) => Fault[];
  quickLength?: number;
}

export const wrongArguments: Rule = {
  id: 'wrong-arguments',
  severity: 'warning',
  message: msg`The client sent arguments that do not fit the definition`,
  fix: msg`A model relies on a tool's descriptions to write its arguments. Describe what is needed, with an example, and repeat that in the error for a wrong call.`,
  sources: [specification('server/tools#calling-tools'), HOST_SOURCES.geminiCli],
  watch: whenTapped((report, run) => {
    const known = new KnownItems(checkerFor);
    return {
      page: known.page,
      item: known.item,
      message(seen) {
        const use = known.useIn(seen);
        const checker = use?.listed.get(use.name);
        const args = at(seen.message.params, 'arguments') ?? {};
        // The rule message-schema reports arguments that are not an object.
        if (!use || !checker || !isObject(args)) return;
        checker.quickLength ??= quickLengthFor(checker.schema ?? true);
        const needsLimit = seen.event.raw.length > checker.quickLength;
        const faults = faultsIn(args, checker, needsLimit ? run.timeLimited : (work) => work());
        if (!faults[0]) return;
        report(msg`For the ${use.noun} ${quoted(use.name)}, ${describe(faults)}.`, {
          path: ['params', 'arguments', ...faults[0].path],
          fix: fixFor(faults),
        });
      },
    };
  }),
};

function checkerFor({ kind, definition }: SeenItem): Checker {
  if (!isObject(definition)) return { schema: undefined };
  return { schema: kind === 'prompts' ? promptSchema(definition) : definition.inputSchema };
}

function faultsIn(args: Json, checker: Checker, timeLimited: TimeLimited): Fault[] {
  const { schema } = checker;
  if (!isObject(schema)) return [];
  try {
    const faults = timeLimited(() => (checker.check ??= createArgumentChecker(schema))(args));
    return faults.filter((fault) => !isMasked(args, fault));
  } catch {
    checker.schema = undefined;
    return [];
  }
}

function describe(faults: Fault[]): string {
  const shown = faults.slice(0, SHOWN_FAULTS).map(({ path, keyword, message }) => {
    const fault = keyword === 'required' ? msg`is required, but missing` : message;
    return path.length > 0
      ? `${quoted(path.join('.'))} ${fault}`
      : msg`the arguments object ${fault}`;
  });
  return [...shown, ...(faults.length > SHOWN_FAULTS ? [msg`and there is more`] : [])].join('; ');
}

function fixFor(faults: Fault[]): string | undefined {
  if (!faults.every(({ keyword }) => keyword === UNDECLARED)) return undefined;
  const isGeminiCli = faults.every(({ path }) => path.join() === 'wait_for_previous');
  return isGeminiCli ? FOR_GEMINI_CLI : FOR_UNDECLARED;
}
