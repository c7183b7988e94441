import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyJson } from '@/tests/support/arbitraries';
import { client, recorded, server } from '@/tests/support/recorded';
import { exchange, legacy, list, ping, pong, tool } from '@/tests/support/rule-events';

const ANONYMOUS_ERROR = { id: null, error: { code: -32600, message: 'Invalid' } };

function rowsOf(...bodies) {
  const { history } = recorded(bodies);
  return Array.from({ length: history.rows.length }, (_, index) => history.row(index));
}
const statuses = (...bodies) => rowsOf(...bodies).map(({ status }) => status);

test('pairs responses that come in any order', () => {
  const orders = fc
    .uniqueArray(fc.nat(30), { minLength: 1 })
    .chain((ids) =>
      fc.tuple(fc.constant(ids), fc.shuffledSubarray(ids, { minLength: ids.length })),
    );
  fc.assert(
    fc.property(orders, ([asked, answered]) => {
      const rows = rowsOf(
        ...asked.map((id) => client({ id, method: 'ping' })),
        ...answered.map((id) => server({ id, result: {} })),
      );
      expect(rows.map(({ answer }) => answer)).toEqual(
        asked.map((id) => asked.length + answered.indexOf(id)),
      );
    }),
  );
});

test('a row has the duration, and the count of a list', () => {
  const tools = ['a', 'b'].map((name) => ({ name, inputSchema: { type: 'object' } }));
  expect(
    rowsOf(client({ id: 1, method: 'tools/list' }), server({ id: 1, result: { tools } })),
  ).toMatchObject([{ method: 'tools/list', name: '2 tools', duration: 10, status: 'ok' }]);
});

test('ids pair only within a run', () => {
  expect(
    statuses(client({ id: 1, method: 'ping' }), server({ id: 1, result: {} }, { run: 2 })),
  ).toEqual(['pending', 'problem']);
});

test('stateless HTTP clients that share an id are kept apart', () => {
  const ask = (http) => client({ id: 1, method: 'ping' }, { http });
  expect(statuses(ask(7), ask(8), server({ id: 1, result: {} }, { http: 8 }))).toEqual([
    'pending',
    'ok',
  ]);
});

test('an error with no id is paired only where one request can be meant', () => {
  const ping = client({ id: 1, method: 'ping' });
  expect(statuses(ping, server(ANONYMOUS_ERROR))).toEqual(['error']);
  expect(
    statuses(client({ method: 'notifications/initialized' }), ping, server(ANONYMOUS_ERROR)),
  ).toEqual(['none', 'pending', 'error']);
});

test('a late response is named, and does not take the place of a newer one', () => {
  const ping = client({ id: 1, method: 'ping' });
  const gaveUp = {
    from: 'inspector',
    kind: 'lifecycle',
    phase: 'abandoned',
    request: 0,
    reason: 'timeout',
  };
  const answer = server({ id: 1, result: {} });
  expect(rowsOf(ping, gaveUp, answer)).toMatchObject([
    { status: 'timeout' },
    { method: 'ping', name: 'came too late' },
  ]);
  expect(statuses(ping, gaveUp, ping, answer)).toEqual(['timeout', 'ok']);
});

test('each message of a batch has its row', () => {
  const batch = (make) => [1, 2].map((id) => ({ jsonrpc: '2.0', id, ...make }));
  expect(statuses(client(batch({ method: 'ping' })), server(batch({ result: {} })))).toEqual([
    'ok',
    'ok',
  ]);
});

test('any message at all gives a row or settles one', () => {
  const message = fc.record(
    {
      id: anyJson,
      method: fc.oneof(fc.string(), anyJson),
      params: anyJson,
      result: anyJson,
      error: anyJson,
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom(client, server), message)), (frames) => {
      const rows = rowsOf(...frames.map(([from, body]) => from(body)));
      expect(rows.length + rows.filter(({ answer }) => answer !== undefined).length).toBe(
        frames.length,
      );
    }),
  );
});

test('texts of many rows read back, across blocks', () => {
  const lines = Array.from({ length: 9000 }, (_, index) =>
    index % 7 === 0 ? '' : `第 ${index >> 1} 行 😀`,
  );
  const rows = rowsOf(...lines.map((raw) => ({ from: 'server', kind: 'stderr', raw })));
  expect(rows.map(({ name }) => name)).toEqual(lines);
});

test(
  'of many runs that never end, the idle ones are let go, and the others still get their answers',
  { tags: 'extended' },
  () => {
    const inRun = (run, ...bodies) => bodies.flat(Infinity).map((body) => ({ ...body, run }));
    const { history, add } = recorded(
      inRun(1, legacy(ping)),
      inRun(2, legacy(list(tool()))),
      Array.from({ length: 2000 }, (_, index) => inRun(index + 3, legacy())),
    );
    expect(history.openRuns).toBeLessThanOrEqual(500);

    const call = exchange('tools/call', { name: 'go' }, { result: { content: [] } }, 2);
    [...inRun(1, pong), ...inRun(2, call)].forEach(add);
    expect(history.row(3)).toMatchObject({ method: 'ping', status: 'ok' });
    expect(history.callsAbout('tools:go')).toMatchObject([{ last: { status: 'ok' } }]);
    expect(history.problems.current()).toEqual([]);
  },
);
