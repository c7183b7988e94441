import type { ChatCall, ChatItem } from '@/lib/chat/state';
import { InputError, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { stringifyJson, syntaxErrorIn } from '@/lib/json/text';
import { argumentsOf, textOf } from '@/lib/model/writing';
import { excerpt, quoted } from '@/lib/text/plain';
import type { EvalCase, EvalTurn, ExpectedCall } from './eval';

const NAME_LENGTH = 50;
const LIST_LENGTH = 200;
/** Stands in for the result of a call that the conversation did not run. */
const DEFAULT_RESULT = 'OK';

export interface ProposedCall {
  tool: string;
  /** JSON text, as the user edits it. */
  arguments: string;
  /** Which of the model's replies to the message had the call, counted from 0. */
  step: number;
}

/** One message of the user, with what the model did about it. */
export interface ProposedTurn {
  prompt: string;
  calls: ProposedCall[];
  /** By tool, the first result that the model was given. */
  results: Map<string, string>;
}

export interface Proposal {
  turns: ProposedTurn[];
  /** Says what of the conversation a case cannot hold. */
  notes: string[];
}

export interface CaseChoices {
  name: string;
  turns: ProposedTurn[];
  system: string;
  contains: string;
  runTools: boolean;
}

/** Proposes that the model should do again what it did, without the calls that went wrong. */
export function proposeCase(items: readonly ChatItem[]): Proposal {
  const turns: ProposedTurn[] = [];
  const notes = new Set<string>();
  let step = 0;
  for (const item of items) {
    const turn = turns.at(-1);
    if (item.kind === 'message') {
      if (item.parts.some(({ type }) => type !== 'text'))
        notes.add(msg`A case holds only text, so the images are left out.`);
      turns.push({ prompt: textOf(item.parts), calls: [], results: new Map() });
      step = 0;
    } else if (turn && item.status === 'done') {
      for (const call of item.calls) {
        const note = addCall(turn, call, step);
        if (note) notes.add(note);
      }
      step++;
    }
  }
  return { turns, notes: [...notes] };
}

/** Says how the tools that a case is offered differ from those of the chat. `tools` are the server's own. */
export function notesOnOffer(
  server: string,
  tools: readonly string[],
  offered: readonly { connection: string; without: readonly string[] }[],
): string[] {
  const { without = tools } = offered.find(({ connection }) => connection === server) ?? {};
  const off = excerpt(tools.filter((name) => without.includes(name)).join(', '), LIST_LENGTH);
  const hasOthers = offered.some(({ connection }) => connection !== server);
  return [
    off &&
      msg`A case is also offered the tools that are switched off in this chat, so the model may choose otherwise: ${off}.`,
    hasOthers ? msg`A case is not offered the tools of the other servers in this chat.` : '',
  ].filter(Boolean);
}

export function suggestCaseName(turns: readonly ProposedTurn[]): string {
  return excerpt(turns.at(-1)?.prompt.trim().replace(/\s+/g, ' ') ?? '', NAME_LENGTH);
}

/** Throws an `InputError` if some arguments are not a JSON object. */
export function caseFrom({ name, turns, system, contains, runTools }: CaseChoices): EvalCase {
  const written = turns.map(({ prompt, calls, results }, index): EvalTurn => {
    const isLast = index === turns.length - 1;
    const text = isLast && contains.trim() ? contains : undefined;
    // The model needs a call's result only if it has to go on after that call.
    const lastStep = isLast && !text ? Math.max(...calls.map(({ step }) => step)) : Infinity;
    const answered = runTools ? [] : calls.filter(({ step }) => step < lastStep);
    return {
      prompt,
      expect: { calls: calls.map(expectedCall), ...(text && { contains: text }) },
      ...(answered.length > 0 && {
        results: Object.fromEntries(
          answered.map(({ tool }) => [tool, results.get(tool) ?? DEFAULT_RESULT]),
        ),
      }),
    };
  });
  return {
    name: name.trim(),
    ...(system.trim() && { system }),
    ...(written.length === 1 ? written[0] : { turns: written }),
    ...(runTools && { runTools }),
  };
}

/** Returns a note if the user should know something about the call. */
function addCall(
  turn: ProposedTurn,
  { name, arguments: written, tool, mistakes, result }: ChatCall,
  step: number,
): string | undefined {
  const called = quoted(tool?.name ?? name);
  if (result?.decision === 'denied')
    return msg`A call of ${called} is left out, because you denied it.`;
  const args = argumentsOf({ arguments: result?.edited ?? written });
  if (!tool || !args || (mistakes.length > 0 && result?.edited === undefined))
    return msg`A call of ${called} is left out, because the model made a mistake in it.`;
  turn.calls.push({ tool: tool.name, arguments: stringifyJson(args), step });
  if (result && !turn.results.has(tool.name)) turn.results.set(tool.name, textOf(result.parts));
  return tool.connection === undefined
    ? undefined
    : msg`${quoted(tool.name)} is a tool of ${quoted(tool.server)}. A case runs on one server at a time.`;
}

function expectedCall(call: ProposedCall): ExpectedCall {
  const args = argumentsOf(call);
  if (args) return { tool: call.tool, ...(Object.keys(args).length > 0 && { arguments: args }) };
  const error = syntaxErrorIn(call.arguments);
  const message = msg`The arguments of ${quoted(call.tool)} must be a JSON object, such as {"a": 1}.`;
  throw new InputError(error === undefined ? message : `${message} ${messageOf(error)}`);
}
