import { expect, test } from 'vitest';
import { client, recorded, server } from '@/tests/support/recorded';
import { exchange, legacy, lifecycle, list, MODERN, tool } from '@/tests/support/rule-events';

const TAP = lifecycle({ phase: 'start', target: 'server.js', tap: true });
const task = (status) => ({ taskId: 't', status });
const callsOf = ({ history }) =>
  history.callsAbout('tools:go').map(({ last, phase }) => [last.method, phase]);

test("a host's legacy task ends with its status, and takes a result that is fetched later", () => {
  const trace = recorded(
    TAP,
    exchange('tools/call', { name: 'go', task: {} }, { result: { task: task('working') } }),
  );
  expect(callsOf(trace)).toEqual([['tools/call', 'running']]);
  exchange('tasks/get', { taskId: 't' }, { result: task('failed') }, 2).forEach(trace.add);
  expect(callsOf(trace)).toEqual([['tools/call', 'done']]);
  exchange('tasks/result', { taskId: 't' }, { result: { content: [] } }, 3).forEach(trace.add);
  expect(callsOf(trace)).toEqual([['tasks/result', 'done']]);
});

test('two calls that are given the same task id each get their own result', () => {
  const params = { name: 'go', ...MODERN };
  const created = { result: { resultType: 'task', ...task('working') } };
  const poll = (id, call) => [
    client({ id, method: 'tasks/get', params: { taskId: 't', ...MODERN } }, { call }),
    server({ id, result: task('completed') }),
  ];
  const trace = recorded(
    [1, 2].map((id) => exchange('tools/call', params, created, id)),
    poll(3, 0),
    poll(4, 2),
  );
  expect(trace.history.callsAbout('tools:go')).toMatchObject([
    { id: 0, phase: 'done', last: { id: '3' } },
    { id: 2, phase: 'done', last: { id: '4' } },
  ]);
});

test('a listing that fails keeps the definitions, and the last complete listing', () => {
  const failing = exchange('tools/list', {}, { error: { code: 1, message: 'Down' } }, 2);
  const { lists } = recorded(legacy(list(tool()), failing)).history.model;
  expect(lists.latest.tools).toMatchObject({
    count: 0,
    diagnosis: { evidence: ['Down (code 1)'] },
  });
  expect([lists.complete.get('tools').count, lists.tools.get('go')]).toEqual([1, tool()]);
});
