import { ANSWERED_METHODS } from '@/lib/checks/check';
import { objectAt, stringAt, withKey, type JsonObject } from '@/lib/json/value';
import { messageOfRow, responseIn } from '@/lib/protocol/message';
import { createdTask } from '@/lib/protocol/tasks';
import type { Trace } from '@/proxy/store/trace';

interface Exchange {
  method: string;
  params: JsonObject | undefined;
  result: JsonObject | undefined;
}

/** What the client answered to the server's questions during a call, as a check's `answers`. */
export function recordedAnswers(trace: Trace, firstRow: number, lastRow: number): JsonObject[] {
  const { rows } = trace.history;
  const call = trace.event(rows.field(firstRow, 'event')).seq;
  const end = rows.field(lastRow, 'answer') ?? 0;
  const asked: Record<'client' | 'server', Exchange[]> = { client: [], server: [] };
  for (let index = firstRow; index < rows.length && rows.field(index, 'event') < end; index++) {
    if (rows.field(index, 'kind') !== 'request') continue;
    const { from, method, id, event, answer } = rows.get(index);
    const request = trace.event(event);
    if (request.kind !== 'frame' || from === 'inspector') continue;
    if (from === 'client' && index !== firstRow && request.call !== call) continue;
    const response = answer === undefined ? undefined : trace.event(answer);
    asked[from].push({
      method,
      params: objectAt(messageOfRow(request.raw, id), 'params'),
      result:
        response?.kind === 'frame' ? objectAt(responseIn(response.raw, id), 'result') : undefined,
    });
  }
  return [...legacyAnswers(asked.server), ...modernAnswers(asked.client)]
    .filter(({ method }) => ANSWERED_METHODS.some((known) => known === method))
    .map(({ method, result }) => withKey({ method }, 'result', result));
}

/** A legacy server sends requests. If the client made one a task, the answer is that task's result. */
function legacyAnswers(exchanges: Exchange[]): Exchange[] {
  return exchanges.map((exchange) => {
    const task = createdTask(exchange.result);
    if (!task) return exchange;
    const result = exchanges.find(
      ({ method, params }) => method === 'tasks/result' && params?.taskId === task.id,
    )?.result;
    return { ...exchange, result: result && withKey(result, '_meta', undefined) };
  });
}

/** A modern server asks in a result, and the call's next request has the answers under the same keys. */
function modernAnswers(exchanges: Exchange[]): Omit<Exchange, 'params'>[] {
  return exchanges.flatMap(({ params }, index) => {
    const questions = objectAt(exchanges[index - 1]?.result, 'inputRequests');
    return Object.keys(objectAt(params, 'inputResponses') ?? {}).map((key) => ({
      method: stringAt(questions, key, 'method') ?? '',
      result: objectAt(params, 'inputResponses', key),
    }));
  });
}
