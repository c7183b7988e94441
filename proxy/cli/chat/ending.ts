import { exchangeIn } from '@/lib/chat/exchange-in';
import type { ChatCall, EndReason, Turn } from '@/lib/chat/state';
import { t } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import type { JsonObject } from '@/lib/json/value';
import { argumentsOf, textOf } from '@/lib/model/writing';
import { styled } from '@/lib/text/styled';
import { formatCount, formatDuration, formatInteger } from '@/lib/text/units';
import type { Trace } from '@/proxy/store/trace';
import { EXIT } from '../exit-codes';
import { shellExitCode } from '../stop-signals';
import { tell, tellDiagnosis, tellLines } from '../terminal';

// What is said once the model has stopped working on a message. `turns` are those for that message.

export function tellEnding(end: EndReason, turns: Turn[]): void {
  const last = turns.at(-1);
  const answered = turns.filter(({ status }) => status === 'done');
  if (answered.length > 0) tellLines([[styled('dim', costOf(answered))]]);
  const lostInput = turns.find((turn) => turn.lostInput)?.lostInput;
  if (lostInput) tellDiagnosis(lostInput);
  if (end === 'stopped') tell(t`Stopped.`);
  else if (end === 'failed' && last?.diagnosis) tellDiagnosis(last.diagnosis);
  else if (end === 'calls')
    tell(t`No call was run, because there is no terminal to ask in. Add --yes to allow all calls.`);
  else if (end === 'steps')
    tell(
      t`The model was still calling tools after ${formatCount(answered.length, 'step')}. Raise --max-steps to let it go on.`,
    );
  else if (last?.finish === 'length')
    tell(t`The answer was cut off at the model's limit on tokens. Ask for a shorter one.`);
  else if (last?.text.trim() === '') tell(t`The model answered with no text and no call.`);
}

function costOf(turns: Turn[]): string {
  const sum = (amount: (turn: Turn) => number | undefined): number =>
    turns.reduce((total, turn) => total + (amount(turn) ?? NaN), 0);
  const [input, output] = [sum(({ usage }) => usage?.input), sum(({ usage }) => usage?.output)];
  const tokens = Number.isNaN(input + output)
    ? []
    : [t`${formatInteger(input)} tokens in, ${formatInteger(output)} out`];
  const time = formatDuration(sum(({ durationMs }) => durationMs));
  return [t`${formatCount(turns.length, 'request')} to the model`, ...tokens, time].join(' · ');
}

/** A model's failure has the code that the same failure of a server has. */
export function exitCodeOf(end: EndReason, turns: Turn[], trace: Trace): number {
  if (end === 'answered' || end === 'calls') return EXIT.ok;
  if (end === 'stopped') return shellExitCode('SIGINT');
  const { history } = trace;
  const row = history.modelRows.rowOfRequest.get(turns.at(-1)?.seq ?? -1);
  if (end === 'steps' || row === undefined) return EXIT.error;
  const { response, ending, failure } =
    exchangeIn(history.eventsOf(row).map((position) => trace.event(position))) ?? {};
  if (response?.status === 401 || response?.status === 403) return EXIT.authorization;
  return ending?.diagnosis || failure?.retry ? EXIT.unreachable : EXIT.error;
}

/** The output of `--json`. Its keys are public, so they are listed here one by one. */
export function reportOf(message: string, end: EndReason, turns: Turn[]): JsonObject {
  const last = turns.at(-1);
  const { cause, evidence = [], fix = '' } = (end === 'failed' && last?.diagnosis) || {};
  return {
    message,
    end,
    text: last?.text ?? '',
    turns: turns.map(({ status, text, reasoning, calls, usage, durationMs }) => ({
      status,
      text,
      reasoning,
      calls: calls.map(reportedCall),
      inputTokens: usage?.input ?? null,
      outputTokens: usage?.output ?? null,
      durationMs: Math.round(durationMs ?? 0),
    })),
    ...(cause !== undefined && { error: { cause, evidence, fix } }),
  };
}

function reportedCall(call: ChatCall): JsonObject {
  const { name, tool, mistakes, result } = call;
  const edited = tryParseJson(result?.edited ?? '');
  return {
    tool: tool?.name ?? name,
    arguments: argumentsOf(call) ?? call.arguments,
    mistakes: mistakes.map(({ kind, message }) => ({ kind, message })),
    decision: result?.decision ?? null,
    ...(edited !== undefined && { edited }),
    result: result ? { text: textOf(result.parts), isError: result.isError } : null,
  };
}
