import type { ListFault } from '@/lib/checks/list-format';
import { msg } from '@/lib/i18n/text';
import { isObject, type Json, type JsonPath } from '@/lib/json/value';
import { nearMatch } from '@/lib/text/near-match';
import { quoted } from '@/lib/text/plain';
import { ANY_OF, standInFor, textsExpectedBy, turnsOf, type EvalCase, type EvalTurn } from './eval';

const GIVE_RESULT = msg`Give the tool's result in "results", or add "runTools": true.`;

/** Why a case can never pass, or never fail, whatever the server is. */
export function contradictionsIn(evalCase: EvalCase): ListFault[] {
  const { turns: listed } = evalCase;
  const misplaced = (['prompt', 'expect', 'results'] as const).flatMap((key): ListFault[] => {
    if (listed && key in evalCase)
      return [[[key], msg`A case with "turns" has its "${key}" in each turn. Move it there.`]];
    return listed || key === 'results' || key in evalCase
      ? []
      : [[[key], msg`"${key}" is missing here.`]];
  });
  if (misplaced.length > 0) return misplaced;
  const turns = turnsOf(evalCase);
  const faults = turns.flatMap((turn, index) =>
    faultsOfTurn(turn, evalCase, index === turns.length - 1).map(([path, message]): ListFault => [
      listed ? ['turns', index, ...path] : path,
      message,
    ]),
  );
  if (turns.every(acceptsAnything))
    faults.push([
      [listed ? 'turns' : 'expect'],
      msg`This case can never fail, since it expects no call and allows any. Add a call, "forbidden" or "contains", or remove "allowOtherCalls".`,
    ]);
  return faults;
}

function acceptsAnything({ expect }: EvalTurn): boolean {
  const { calls, allowOtherCalls, forbidden = [] } = expect;
  const demands = calls.length + forbidden.length + textsExpectedBy(expect).length;
  return allowOtherCalls === true && demands === 0;
}

function faultsOfTurn(turn: EvalTurn, { runTools }: EvalCase, isLast: boolean): ListFault[] {
  const { calls, forbidden = [], allowOtherCalls } = turn.expect;
  const wanted = calls.map(({ tool }) => tool);
  if (Array.isArray(allowOtherCalls)) wanted.push(...allowOtherCalls);
  const faults = forbidden.flatMap((tool, index): ListFault[] => {
    const message = msg`${quoted(tool)} is forbidden, but also expected or allowed. Keep one.`;
    return wanted.includes(tool) ? [[['expect', 'forbidden', index], message]] : [];
  });
  for (const [index, { tool, arguments: args = {}, isError }] of calls.entries()) {
    const path = ['expect', 'calls', index];
    const hasStandIn = standInFor(turn, tool) !== undefined;
    faults.push(...faultsOfAlternatives(args, [...path, 'arguments']));
    if (isError !== undefined && (!runTools || hasStandIn))
      faults.push([
        [...path, 'isError'],
        msg`"isError" can only be judged if the tool is run. Add "runTools": true, and leave the tool out of "results".`,
      ]);
    if (runTools || hasStandIn) continue;
    const name = quoted(tool);
    const why = isLast
      ? msg`${name} is not run, so the model gives no answer for "contains".`
      : msg`${name} is not run, so the model cannot go on to the next turn.`;
    if (!isLast || textsExpectedBy(turn.expect).length > 0)
      faults.push([path, `${why} ${GIVE_RESULT}`]);
  }
  return faults;
}

function faultsOfAlternatives(value: Json, path: JsonPath): ListFault[] {
  if (!isObject(value) && !Array.isArray(value)) return [];
  const members: [string | number, Json][] = isObject(value)
    ? Object.entries(value)
    : [...value.entries()];
  return members.flatMap(([key, part]): ListFault[] => {
    const place = [...path, key];
    if (typeof key === 'string' && key.startsWith('$') && nearMatch(key, [ANY_OF]))
      return [[place, msg`Unknown key ${quoted(key)}. Did you mean ${ANY_OF}?`]];
    if (key === ANY_OF && (members.length > 1 || !Array.isArray(part) || part.length === 0))
      return [[place, msg`"${ANY_OF}" must be alone in its object, and list at least one value.`]];
    return faultsOfAlternatives(part, place);
  });
}
