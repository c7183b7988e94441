import { expect, test } from 'vitest';
import { connect, textOf } from '../support/connect';
import { testServer } from '../support/paths';

const sample = (params = {}) => ({ method: 'sampling/createMessage', params });
const elicit = (params = {}) => ({ method: 'elicitation/create', params });

test.each([
  [{ without: ['sampling.tools'] }, [], sample({ tools: [] }), 'sampling.tools'],
  [{ without: ['sampling.tools'] }, [], sample({ toolChoice: {}, task: {} }), 'sampling.tools'],
  [{ protocol: '2024-11-05' }, [], elicit(), 'elicitation in protocol version 2024-11-05'],
  [{}, ['2025-03-26'], elicit(), 'elicitation in protocol version 2025-03-26'],
  [{}, ['2025-06-18'], elicit({ mode: 'url' }), 'elicitation.url in protocol version 2025-06-18'],
  [{ protocol: '2024-11-05' }, ['2025-11-25'], elicit(), 'elicitation'],
])('with %j, a server that agrees to %j is refused %j', async (spec, version, request, missing) => {
  const { call } = await connect([testServer('asks.js'), ...version], spec);
  expect(JSON.parse(textOf(await call('go', { requests: [request] })))).toEqual([
    { code: -32601, message: `The client does not support ${missing}` },
  ]);
});

test('under a version with no tasks, a question that asks for one is put plainly', async () => {
  const { call, connection } = await connect([testServer('asks.js'), '2025-06-18']);
  const called = call('go', { requests: [elicit({ task: {} })] });
  await expect.poll(() => connection.questions.state).toHaveLength(1);
  connection.questions.answer(connection.questions.state[0].id, { action: 'decline' });
  expect(textOf(await called)).toBe('[{"action":"decline"}]');
});
