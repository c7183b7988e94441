import { stringifyJson } from '@/lib/json/text';
import { jsonEqual } from '@/lib/json/value';
import type { Part } from '@/lib/model/api';
import type { ProblemLog } from '@/lib/problems/problem-log';
import { describeRpcError } from '@/lib/protocol/message';
import { readableResult } from '@/lib/protocol/result-text';
import { excerpt } from '@/lib/text/plain';
import type { AskedCall } from './model-record';
import type { SentCall } from './server-record';
import type { ServerSide } from './state';
import type { JoinedCall } from './timeline';

/** History has the whole of each text. */
const SHOWN_LENGTH = 500;

/** A page asks again whenever a trace grows, and a result can be large. */
const outcomeTexts = new WeakMap<SentCall, string>();

export function serverSideOf(asked: AskedCall, call: JoinedCall, log: ProblemLog): ServerSide {
  const { server, tool, link, changes } = call;
  const { given } = asked;
  return {
    trace: { path: server.trace.path, name: server.name },
    tool,
    link: typeof link === 'object' ? link.basis : (link ?? (given ? 'absent' : 'awaited')),
    sent: typeof link === 'object' ? describeSent(asked, link.sent) : undefined,
    given: given && excerpt(given.parts.map(partText).join('\n'), SHOWN_LENGTH),
    problems: changes.flatMap(({ row, rule, detail }) =>
      log.ofRow(row).filter((problem) => problem.rule === rule && problem.detail === detail),
    ),
  };
}

function describeSent(asked: AskedCall, sent: SentCall): ServerSide['sent'] {
  const { server, record } = sent;
  return {
    row: server.trace.history.row(record.last),
    arguments: jsonEqual(asked.arguments, sent.arguments)
      ? undefined
      : excerpt(stringifyJson(sent.arguments), SHOWN_LENGTH),
    outcome: outcomeText(sent),
  };
}

function outcomeText(sent: SentCall): string | undefined {
  const outcome = outcomeTexts.has(sent) ? undefined : sent.server.outcomeOf(sent);
  if (outcome) {
    const { result = null, error } = outcome;
    const text = error === undefined ? readableResult(result) : describeRpcError(error);
    // A copy, because a slice would keep the whole text alive.
    outcomeTexts.set(sent, structuredClone(excerpt(text, SHOWN_LENGTH)));
  }
  return outcomeTexts.get(sent);
}

function partText(part: Part): string {
  return part.type === 'text' ? part.text : `[${part.mimeType}]`;
}
