import { msg } from '@/lib/i18n/text';
import { mapValues } from '@/lib/json/map-values';
import { arrayAt, isObject, type Json } from '@/lib/json/value';
import { undeclaredKeysIn } from '@/lib/rules/client/argument-faults';
import { didYouMean } from '@/lib/text/near-match';
import { quoted } from '@/lib/text/plain';
import { ANY_OF, turnsOf, type EvalCase, type EvalTurn } from './eval';
import type { JudgedTools } from './tools';

/** Why a case can never pass, or never fail, with these tools. A misspelt forbidden tool is one. */
export function misfitsOf(evalCase: EvalCase, tools: JudgedTools): string[] {
  if (tools.size === 0)
    return [msg`The server lists no tools, so the model has nothing to choose.`];
  const turns = turnsOf(evalCase);
  const missing = turns
    .flatMap(toolsNamedIn)
    .filter((name) => !tools.has(name))
    .map((name) => msg`The server has no tool ${quoted(name)}.` + didYouMean(name, tools.keys()));
  const undeclared = turns
    .flatMap(({ expect }) => expect.calls)
    .flatMap(({ tool, arguments: args = {} }) => {
      const input = tools.get(tool)?.input;
      const known = input?.kind === 'object' ? input.properties.map(({ key }) => key) : [];
      return (input ? undeclaredKeysIn(withFirstAlternatives(args), input) : []).map(({ path }) => {
        const key = path.join('.');
        return (
          msg`The tool ${quoted(tool)} has no argument ${quoted(key)}.` + didYouMean(key, known)
        );
      });
    });
  const lost = turns
    .flatMap(({ expect }) => expect.calls)
    .flatMap(({ tool }) => tools.get(tool)?.whyLost ?? []);
  return [...new Set([...missing, ...lost, ...undeclared])];
}

function toolsNamedIn({ expect, results = {} }: EvalTurn): string[] {
  const { calls, forbidden = [], allowOtherCalls } = expect;
  const allowed = Array.isArray(allowOtherCalls) ? allowOtherCalls : [];
  return [...calls.map(({ tool }) => tool), ...forbidden, ...allowed, ...Object.keys(results)];
}

function withFirstAlternatives(value: Json): Json {
  if (Array.isArray(value)) return value.map(withFirstAlternatives);
  if (!isObject(value)) return value;
  const first = arrayAt(value, ANY_OF)?.[0];
  if (first !== undefined) return withFirstAlternatives(first);
  return mapValues(value, withFirstAlternatives);
}
