import { expect, test } from 'vitest';
import { textOf } from '@/lib/text/styled';
import { recorded, server } from '@/tests/support/recorded';
import { exchange, legacy, overHttp, post } from '@/tests/support/rule-events';
import { rowLines } from './row-line';

const bare = (method: string, status: number, accept = 'text/event-stream') =>
  overHttp(
    {
      from: 'client',
      kind: 'http-request',
      method,
      url: 'http://localhost/mcp',
      headers: [['Accept', accept]],
    },
    { from: 'server', kind: 'http-response', http: 5, status, headers: [] },
  );
const refusal = { error: { code: -32602, message: 'No such\ncity' } };
const toolError = { result: { isError: true, content: [{ type: 'text', text: 'No city' }] } };

test.each([
  [bare('GET', 405), /not offered.*\(HTTP 405: The server has no stream for GET/],
  [bare('DELETE', 405), /not offered.*\(HTTP 405: The server ends its sessions/],
  [bare('GET', 405, 'application/json'), /error.*\(HTTP 405\)$/],
  [bare('GET', 502), /error.*\(HTTP 502\)$/],
  [overHttp(post(5, { method: 'notifications/initialized' }, 400)), /error.*\(HTTP 400\)$/],
  [overHttp(post(5, { id: 1, method: 'ping' }, 401)), /\(HTTP 401\)$/],
  [
    overHttp(post(5, { id: 1, method: 'ping' }, 400), server({ id: 1, ...refusal }, { http: 5 })),
    /error.*\(-32602: No such city\)$/,
  ],
  [
    legacy(exchange('tools/call', { name: 'go' }, refusal)),
    /error.* go {2}\(-32602: No such city\)$/,
  ],
  [legacy(exchange('tools/call', { name: 'go' }, toolError)), /tool error.* go {2}\(No city\)$/],
])('%#: a row that failed says how', (events, says) => {
  const { history, event } = recorded(events);
  const [line] = rowLines(history.row(history.rows.length - 1), [], event);
  expect(line.map(textOf).join('')).toMatch(says);
});
