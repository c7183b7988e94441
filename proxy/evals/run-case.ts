import type { ChatItem, EndReason, Turn } from '@/lib/chat/state';
import type { ServerOffer } from '@/lib/chat/tool-offer';
import type { Diagnosis } from '@/lib/diagnosis';
import { standInFor, turnsOf, type EvalCase } from '@/lib/evals/eval';
import { toolOf } from '@/lib/evals/judge-calls';
import { judgeTurn, mayGoOn, type PlayedTurn } from '@/lib/evals/judge-turn';
import type { RunVerdict } from '@/lib/evals/report';
import { sumOfTokens } from '@/lib/evals/tally';
import type { JudgedTools } from '@/lib/evals/tools';
import { msg } from '@/lib/i18n/text';
import { numberAt } from '@/lib/json/value';
import { textOf } from '@/lib/model/writing';
import { excerpt, quoted } from '@/lib/text/plain';
import { Conversation } from '@/proxy/chat/conversation';
import type { Driver } from '@/proxy/driver/driver';
import type { ModelClient } from '@/proxy/model/model-client';

const EXCERPT_LENGTH = 1000;
const MAX_LISTED_CALLS = 100;

/** What all the runs of a plan share, if they imitate the same host or none. */
export interface Stage {
  driver: Driver;
  /** Every run is offered the same tools, even if the server changes its list meanwhile. */
  offer: ServerOffer;
  tools: JudgedTools;
  signal: AbortSignal;
}

/** Holds one conversation, up to the first turn that fails. Resolves with nothing if it was stopped. */
export async function runCase(
  evalCase: EvalCase,
  model: ModelClient,
  { driver, offer, tools, signal }: Stage,
): Promise<RunVerdict | undefined> {
  const { name: title, system, runTools } = evalCase;
  const conversation = Conversation.begin(driver.connection, { purpose: 'eval', title });
  const turns = turnsOf(evalCase);
  for (const [index, turn] of turns.entries()) {
    const played = (): PlayedTurn => {
      const replies = lastReplies(conversation.transcript.items);
      return { turn, runTools, tools, replies: replies.filter(({ status }) => status === 'done') };
    };
    conversation.say([{ type: 'text', text: turn.prompt }]);
    const ending: EndReason = await conversation.respond({
      model,
      servers: [driver],
      adjust: () => offer,
      system,
      maxSteps: numberAt(evalCase.maxSteps),
      goesOn() {
        const now = played();
        return mayGoOn(now) && !errorIn(now.replies, driver);
      },
      approve({ tool }) {
        const standIn = standInFor(turn, tool.name);
        return Promise.resolve(standIn === undefined ? 'allow' : { standIn });
      },
      signal,
    });
    if (ending === 'stopped') return undefined;

    const { items } = conversation.transcript;
    const isProviderError = ending === 'failed';
    const whole = played();
    const diagnosis = isProviderError
      ? lastReplies(items).at(-1)?.diagnosis
      : errorIn(whole.replies, driver);
    const isError = isProviderError || diagnosis !== undefined;
    const isLast = index === turns.length - 1;
    const faults = isError ? [] : judgeTurn(whole, ending, isLast);
    if (!isError && faults.length === 0 && !isLast) continue;
    const status = isError ? 'error' : faults.length > 0 ? 'failed' : 'passed';
    return {
      status,
      conversation: conversation.id,
      ...costOf(items),
      calls: callsIn(whole.replies),
      faults,
      ...(status !== 'passed' && { turn: index + 1 }),
      ...(status === 'failed' && wordsIn(whole.replies)),
      diagnosis,
    };
  }
  return undefined;
}

/** The requests to the model since the user's last message, with those that were retried. */
function lastReplies(items: ChatItem[]): Turn[] {
  const start = items.findLastIndex(({ kind }) => kind === 'message');
  return items.slice(start).filter((item) => item.kind === 'turn');
}

/** Why replies that the provider gave in full say nothing about the model's choice. */
function errorIn(replies: Turn[], driver: Driver): Diagnosis | undefined {
  const lost = replies.find(({ lostInput }) => lostInput?.isCertain)?.lostInput;
  return lost
    ? { cause: lost.cause, evidence: lost.evidence, ownEvidence: lost.ownEvidence, fix: lost.fix }
    : unansweredCall(replies, driver);
}

/** A crash or a timeout is an error for the model too, but must not pass for a tool's own failure. */
function unansweredCall(replies: Turn[], { connection: { trace } }: Driver): Diagnosis | undefined {
  const isAnswered = (frame: number | undefined): boolean =>
    frame !== undefined &&
    ['ok', 'error', 'tool error'].includes(trace.history.rows.field(trace.rowAt(frame), 'status'));
  const call = replies
    .flatMap(({ calls }) => calls)
    .find(({ result }) => result?.isError && !isAnswered(result.frame));
  return (
    call?.result && {
      cause: msg`The server did not answer the call of ${quoted(toolOf(call))}.`,
      evidence: [textOf(call.result.parts)],
      fix: msg`Open the conversation, and see the call's row and the server's log in History.`,
    }
  );
}

function costOf(items: ChatItem[]): Pick<RunVerdict, 'ms' | 'tokens'> {
  const requests = items.filter((item) => item.kind === 'turn');
  return {
    ms: requests.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0),
    tokens: sumOfTokens(requests.map(({ usage }) => usage)),
  };
}

function callsIn(replies: Turn[]): RunVerdict['calls'] {
  return replies
    .flatMap(({ calls }) => calls)
    .slice(0, MAX_LISTED_CALLS)
    .map((call) => ({ tool: toolOf(call), arguments: excerpt(call.arguments, EXCERPT_LENGTH) }));
}

function wordsIn(replies: Turn[]): Pick<RunVerdict, 'answer' | 'reasoning'> {
  const latest = (key: 'text' | 'reasoning'): string | undefined => {
    const text = replies.findLast((reply) => reply[key].trim() !== '')?.[key];
    return text && excerpt(text.trim(), EXCERPT_LENGTH);
  };
  return { answer: latest('text'), reasoning: latest('reasoning') };
}
