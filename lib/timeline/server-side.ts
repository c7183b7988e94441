import { stringifyJson } from '@/lib/json/text';
import { jsonEqual } from '@/lib/json/value';
import { textOf } from '@/lib/model/writing';
import type { ProblemLog } from '@/lib/problems/problem-log';
import { describeRpcError } from '@/lib/protocol/message';
import { readableResult } from '@/lib/protocol/result-text';
import { excerpt } from '@/lib/text/plain';
import type { AskedCall } from './model-record';
import type { SentCall } from './server-record';
import type { ServerSide } from './state';
import type { JoinedCall } from './timeline';

/** History has the whole of each text. */
const SHOWN_LENGTH = 2000;

export function serverSideOf(asked: AskedCall, call: JoinedCall, log: ProblemLog): ServerSide {
  const { server, tool, link, changes } = call;
  const { given } = asked;
  return {
    trace: { path: server.trace.path, name: server.name },
    tool,
    link: typeof link === 'object' ? link.basis : (link ?? (given ? 'absent' : 'awaited')),
    sent: typeof link === 'object' ? describeSent(asked, link.sent) : undefined,
    given: given && excerpt(textOf(given.parts), SHOWN_LENGTH),
    problems: changes.flatMap(({ row, rule, detail }) =>
      log.ofRow(row).filter((problem) => problem.rule === rule && problem.detail === detail),
    ),
  };
}

function describeSent(asked: AskedCall, sent: SentCall): ServerSide['sent'] {
  const { server, record } = sent;
  const outcome = server.outcomeOf(sent);
  const text =
    outcome &&
    (outcome.error === undefined
      ? readableResult(outcome.result ?? null)
      : describeRpcError(outcome.error));
  return {
    row: server.trace.history.row(record.last),
    arguments: jsonEqual(asked.arguments, sent.arguments)
      ? undefined
      : excerpt(stringifyJson(sent.arguments), SHOWN_LENGTH),
    outcome: text && excerpt(text, SHOWN_LENGTH),
  };
}
