import type { ChatCall } from '@/lib/chat/state';
import type { Mismatch } from '@/lib/checks/judge';
import { msg } from '@/lib/i18n/text';
import type { JsonObject } from '@/lib/json/value';
import { argumentsOf, textOf } from '@/lib/model/writing';
import { ANY_FIELD } from '@/lib/schema/describe';
import { quoted } from '@/lib/text/plain';
import type { EvalExpectation, ExpectedCall } from './eval';
import { argumentMismatches } from './match-arguments';
import { bestPairing, progressInOrder, type Candidate } from './pairing';
import type { DescribedTool, EvalFault } from './report';
import type { JudgedTools } from './tools';

const MAX_MISMATCHES = 20;
const QUOTED_RESULT_LENGTH = 300;

interface MadeCall extends Candidate, Pick<ChatCall, 'mistakes' | 'result'> {
  tool: string;
  args: JsonObject | undefined;
}

/** The server's name for the tool, or the model's if it stands for none. */
export function toolOf({ tool, name }: ChatCall): string {
  return tool?.name ?? name;
}

/**
 * The faults in a turn's calls so far. Further calls can mend only a `missing-call`. A call that has
 * not been run yet is taken to end as expected.
 */
export function judgeCalls(
  expectation: EvalExpectation,
  calls: readonly ChatCall[],
  tools: JudgedTools,
): EvalFault[] {
  const { calls: wanted, ordered, allowOtherCalls = false, forbidden = [] } = expectation;
  const described = (name: string): DescribedTool => ({
    name,
    description: tools.get(name)?.description,
  });
  const mismatchesOf = (expected: ExpectedCall, args: JsonObject): Mismatch[] =>
    argumentMismatches(expected, args, tools.get(expected.tool)?.input ?? ANY_FIELD);
  const isPermitted = (tool: string): boolean =>
    !forbidden.includes(tool) &&
    (Array.isArray(allowOtherCalls) ? allowOtherCalls.includes(tool) : allowOtherCalls);

  const made = calls.map((call): MadeCall => {
    const { mistakes, result } = call;
    const [tool, args] = [toolOf(call), argumentsOf(call)];
    const isSound = args !== undefined && call.tool !== undefined && mistakes.length === 0;
    const fits = wanted.flatMap((expected, place) =>
      isSound &&
      expected.tool === tool &&
      endedAsExpected(result, expected) &&
      mismatchesOf(expected, args).length === 0
        ? place
        : [],
    );
    const isAllowed = isSound && isPermitted(tool) && !result?.isError;
    return { tool, args, mistakes, result, fits, isAllowed };
  });
  const partners = bestPairing(made);
  const paired = new Set(partners.values());
  const unmet = wanted.filter((_, place) => !partners.has(place));
  const unpaired = made.filter((call) => !paired.has(call));
  const strays = unpaired.filter(({ isAllowed }) => !isAllowed);

  // The rest only explains. Each stray call is set beside the expected call that it was most likely meant as.
  const distance = (expected: ExpectedCall, { args = {} }: MadeCall): number =>
    mismatchesOf(expected, args).length;
  const meant = new Map<MadeCall, ExpectedCall | undefined>();
  const take = (expected: ExpectedCall | undefined): ExpectedCall | undefined =>
    expected && unmet.splice(unmet.indexOf(expected), 1)[0];
  for (const call of strays) {
    const same = unmet.filter(({ tool }) => tool === call.tool);
    meant.set(call, take(same.sort((a, b) => distance(a, call) - distance(b, call))[0]));
  }
  const faults = strays.map((call): EvalFault => {
    const expected = meant.get(call) ?? take(unmet[0]);
    const mismatches =
      expected?.tool === call.tool && call.args ? mismatchesOf(expected, call.args) : [];
    return {
      ...explainStray(call, expected, mismatches, expectation),
      expected: expected && described(expected.tool),
      chosen: described(call.tool),
      ...(mismatches.length > 0 && { mismatches: mismatches.slice(0, MAX_MISMATCHES) }),
    };
  });

  const progress = ordered && strays.length === 0 ? progressInOrder(made) : wanted.length;
  if (progress === undefined || (unmet.length === 0 && progress < wanted.length)) {
    const names = (list: { tool: string }[]): string => list.map(({ tool }) => tool).join(', ');
    const message = msg`The calls came as ${names(made)}, and not in the expected order: ${names(wanted)}.`;
    return [{ kind: 'wrong-order', message }];
  }
  const missing = unmet.map((expected): EvalFault => {
    const near = unpaired.find(({ tool, isAllowed }) => isAllowed && tool === expected.tool);
    const mismatches = near?.args ? mismatchesOf(expected, near.args) : [];
    const isRepeat = made.some(({ tool }) => tool === expected.tool);
    const name = quoted(expected.tool);
    const notCalled = isRepeat
      ? msg`The model did not call ${name} as often as expected.`
      : msg`The model did not call ${name}.`;
    const other = isRepeat ? undefined : unpaired.find(({ isAllowed }) => isAllowed);
    return {
      kind: 'missing-call',
      message: near ? msg`The model did not call ${name} as expected.` : notCalled,
      expected: described(expected.tool),
      chosen: other && described(other.tool),
      ...(mismatches.length > 0 && { mismatches: mismatches.slice(0, MAX_MISMATCHES) }),
    };
  });
  return [...faults, ...missing];
}

function endedAsExpected(result: MadeCall['result'], { isError = false }: ExpectedCall): boolean {
  return !result || result.isError === isError;
}

function explainStray(
  { tool, mistakes, result }: MadeCall,
  expected: ExpectedCall | undefined,
  mismatches: Mismatch[],
  { forbidden = [] }: EvalExpectation,
): Pick<EvalFault, 'kind' | 'message'> {
  const name = quoted(tool);
  if (forbidden.includes(tool))
    return { kind: 'forbidden-call', message: msg`The model called ${name}, which is forbidden.` };
  if (result) {
    const text = quoted(textOf(result.parts), QUOTED_RESULT_LENGTH);
    const message = result.isError
      ? msg`The tool ${name} failed: ${text}.`
      : msg`The tool ${name} was expected to fail, but returned: ${text}.`;
    return { kind: 'tool-result', message };
  }
  const named = mistakes.map(({ message }) => ` ${message}`).join('');
  if (expected && expected.tool !== tool) {
    const message = msg`The model called ${name} instead of ${quoted(expected.tool)}.` + named;
    return { kind: 'wrong-tool', message };
  }
  if (named) return { kind: 'invalid-call', message: msg`The call of ${name} is invalid.` + named };
  return mismatches.length > 0
    ? { kind: 'wrong-arguments', message: msg`The model called ${name} with other arguments.` }
    : { kind: 'unexpected-call', message: msg`The model made an unexpected call of ${name}.` };
}
