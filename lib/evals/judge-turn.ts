import type { EndReason, Turn } from '@/lib/chat/state';
import { shown } from '@/lib/checks/judge';
import { msg } from '@/lib/i18n/text';
import { namesForModel, noteOnLostName } from '@/lib/model/tool-names';
import { joinedByOr } from '@/lib/text/conjunctions';
import { quoted } from '@/lib/text/plain';
import { formatCount } from '@/lib/text/units';
import { standInFor, textsExpectedBy, type EvalCase, type EvalTurn } from './eval';
import { judgeCalls, toolOf } from './judge-calls';
import type { EvalFault } from './report';
import type { JudgedTools } from './tools';

const MAX_FAULTS = 20;
const CALL_AS_JSON = /"name"\s*:\s*"([^"]*)"\s*,\s*"(?:arguments|parameters)"\s*:/g;
/** How the chat templates of Qwen, Llama, Mistral, Kimi and DeepSeek begin a call. */
const CALL_MARKUP = /<tool_call>|<function=|\[TOOL_CALLS\]|<[|｜](?:tool[_▁]call|python_tag|DSML)/;
const ONLY_FIRST_CALLS = msg`The turn ended at the first call without a result. To let the model go on, give "results", or add "runTools": true.`;

/** One turn of a case, with all that the model has replied in it. */
export interface PlayedTurn {
  turn: EvalTurn;
  runTools: EvalCase['runTools'];
  replies: Turn[];
  tools: JudgedTools;
}

/** Whether to give the model results for its last calls. No call is run once the turn must fail. */
export function mayGoOn(played: PlayedTurn): boolean {
  const { turn, replies, tools } = played;
  if (replies.at(-1)?.finish === 'length' || unansweredTool(played) !== undefined) return false;
  const calls = replies.flatMap((reply) => reply.calls);
  return judgeCalls(turn.expect, calls, tools).every(({ kind }) => kind === 'missing-call');
}

/** The faults of a turn that is over. With none, it has passed. */
export function judgeTurn(played: PlayedTurn, ending: EndReason, isLast: boolean): EvalFault[] {
  const { turn, replies, tools } = played;
  const last = replies.at(-1);
  const calls = replies.flatMap((reply) => reply.calls);
  const faults = judgeCalls(turn.expect, calls, tools).slice(0, MAX_FAULTS).map(withLostName);
  const noAnswer = (message: string): EvalFault[] => [...faults, { kind: 'no-answer', message }];
  if (last?.finish === 'length')
    return noAnswer(msg`The model's reply was cut off at its limit on tokens.`);
  if (ending === 'steps')
    return noAnswer(
      msg`The model was still calling tools after ${formatCount(replies.length, 'step')}. If it needs more, raise "maxSteps".`,
    );
  if (ending === 'calls') {
    if (faults.some(({ kind }) => kind !== 'missing-call')) return faults;
    const needsAnswer = !isLast || textsExpectedBy(turn.expect).length > 0;
    return needsAnswer || faults.length > 0 ? noAnswer(ONLY_FIRST_CALLS) : [];
  }
  const answer = last?.text ?? '';
  if (answer.trim() === '') return noAnswer(msg`The model's answer is empty.`);
  return [...faults, ...callsLeftInText(answer, tools), ...missingTexts(turn, answer)];
}

/** The report shows the expected tool's name, which the model may never have seen. */
function withLostName(fault: EvalFault): EvalFault {
  const isOverlooked = fault.kind === 'wrong-tool' || fault.kind === 'missing-call';
  const note = isOverlooked && noteOnLostName(fault.expected?.name ?? '');
  return note ? { ...fault, message: `${fault.message} ${note}` } : fault;
}

function unansweredTool({ turn, runTools, replies }: PlayedTurn): string | undefined {
  const called = runTools ? [] : (replies.at(-1)?.calls ?? []).map(toolOf);
  return called.find((tool) => standInFor(turn, tool) === undefined);
}

/** A model that tried to call a tool, in a form that its server missed, must not pass for calling none. */
function callsLeftInText(answer: string, tools: JudgedTools): EvalFault[] {
  const names = [...tools.keys()];
  const usual = namesForModel(names.map((name) => ({ server: '', name })));
  const offered = [...tools.values()].map(({ nameInHost }, index) => nameInHost ?? usual[index]);
  const written = [...answer.matchAll(CALL_AS_JSON)]
    .map(([, name = '']) => names[offered.indexOf(name)] ?? name)
    .find((name) => tools.has(name));
  if (written === undefined && !CALL_MARKUP.test(answer)) return [];
  const message =
    written === undefined
      ? msg`The model wrote a call as text in its answer, so no call was made.`
      : msg`The model wrote a call of ${quoted(written)} as text in its answer, so no call was made.`;
  return [{ kind: 'invalid-call', message }];
}

function missingTexts({ expect }: EvalTurn, answer: string): EvalFault[] {
  return textsExpectedBy(expect)
    .filter((texts) => !texts.some((text) => answer.includes(text)))
    .map((texts) => ({
      kind: 'missing-text',
      message: msg`The answer does not contain ${joinedByOr(texts.map(shown))}.`,
    }));
}
