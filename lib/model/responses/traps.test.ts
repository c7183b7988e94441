import { expect, test } from 'vitest';
import { exchangeOf, requestAfter, requestText, sse } from '@/tests/support/model-exchange';
import { STREAMS } from '@/tests/support/scripted-model';

const api = 'responses';
const scripted = (reply) => exchangeOf(STREAMS[api](reply).join(''), { api });
const replayed = ({ reply }) => JSON.parse(requestAfter(reply, api)).input.slice(1);

test('encrypted reasoning goes back before its call', () => {
  expect(replayed(scripted({ reasoning: 'So', calls: [['add', '']] }))).toMatchObject([
    { type: 'reasoning', id: 'rs_0', encrypted_content: 'signed-0' },
    { type: 'function_call', call_id: 'call_0_0', arguments: '{}' },
    { type: 'function_call_output', call_id: 'call_0_0', output: 'ok' },
  ]);
});

test('reasoning that nothing followed is not sent back', () => {
  expect(replayed(scripted({ reasoning: 'So', isCutOff: true }))).toMatchObject([{ role: 'user' }]);
});

test('encrypted reasoning is not asked of a model that would refuse', () => {
  expect(requestText(api, { model: 'gpt-5.6' })).toContain('reasoning.encrypted_content');
  expect(requestText(api, { model: 'gpt-4.1' })).not.toContain('include');
});

test('a schema is sent unchanged, and not as strict', () => {
  const schema = { type: 'object', properties: { n: { minimum: 1, default: 2 } } };
  const { tools } = JSON.parse(
    requestText(api, { tools: [{ name: 'f', description: 'F', schema }] }),
  );
  expect(tools).toEqual([
    { type: 'function', name: 'f', description: 'F', parameters: schema, strict: false },
  ]);
});

test('a server may leave out indexes, ids, deltas and the final output', () => {
  const call = (args) => [
    { type: 'response.output_item.added', item: { type: 'function_call', name: 'f' } },
    { type: 'response.function_call_arguments.done', arguments: args },
  ];
  const events = [...call('{"n":1}'), ...call('{"n":2}'), { type: 'response.completed' }];
  const { status, reply } = exchangeOf(sse(...events), { api });
  expect(status).toBe('done');
  expect(reply.calls.map(({ arguments: args }) => args)).toEqual(['{"n":1}', '{"n":2}']);
  expect(reply.calls[0]?.id).not.toBe(reply.calls[1]?.id);
});

test.each([
  sse({ type: 'response.failed', response: { output: [] } }),
  '{"status":"cancelled","output":[]}',
  '{"status":"queued","output":[]}',
])('%s is no empty answer', (text) => {
  expect(exchangeOf(text, { api }).status).toBe('failed');
});

test("another provider's reply names its type, which llama.cpp needs", () => {
  const reply = { text: 'Hi', reasoning: '', calls: [] };
  expect(replayed({ reply })[0]).toEqual({ type: 'message', role: 'assistant', content: 'Hi' });
});
