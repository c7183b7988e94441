import fc from 'fast-check';
import { expect, test } from 'vitest';
import { recorded } from '@/tests/support/recorded';

const OPEN = { from: 'client', kind: 'view-open', uri: 'ui://a', tool: 'a', read: 0, policy: '' };
const close = (view: number) => ({ from: 'client', kind: 'view-close', view });
const message = (view: number, from: string, body) => ({
  ...{ from, kind: 'view-message', view },
  raw: typeof body === 'string' ? body : JSON.stringify({ jsonrpc: '2.0', ...body }),
});

function rowsOf(...events) {
  const { rows } = recorded(...events).history;
  return Array.from(
    { length: rows.length },
    (_, row) => `${rows.field(row, 'method')}: ${rows.field(row, 'status')}`,
  );
}

test('an answer pairs only with the request of its own view, direction and id', () => {
  expect(
    rowsOf(
      [OPEN, OPEN],
      message(0, 'server', { id: 1, method: 'first' }),
      message(1, 'server', { id: 1, method: 'other view' }),
      message(0, 'client', { id: 1, method: 'from host' }),
      message(0, 'client', { id: '1', result: {} }),
      message(0, 'client', { id: 1, result: {} }),
      message(0, 'server', { id: 1, error: { code: -32601, message: 'No' } }),
      message(0, 'server', '"hello"'),
    ).slice(2),
  ).toEqual([
    'first: ok',
    'other view: pending',
    'from host: error',
    'response: none',
    'not JSON-RPC: none',
  ]);
});

test('no request stays pending once its view is closed, whatever passed', () => {
  const body = fc.oneof(
    fc.json(),
    fc.record(
      {
        id: fc.constantFrom(1, 2, null),
        method: fc.constant('m'),
        params: fc.jsonValue(),
        result: fc.jsonValue(),
      },
      { requiredKeys: [] },
    ),
  );
  const messages = fc.array(
    fc.tuple(fc.constantFrom(0, 99), fc.constantFrom('server', 'client'), body),
  );
  fc.assert(
    fc.property(messages, (sent) => {
      const rows = rowsOf(
        OPEN,
        sent.map((parts) => message(...parts)),
        close(0),
      );
      expect(rows.filter((row) => row.endsWith('pending'))).toEqual([]);
    }),
  );
});
