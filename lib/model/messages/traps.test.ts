import { expect, test } from 'vitest';
import { exchangeOf, requestAfter, requestText, sse } from '@/tests/support/model-exchange';

const api = 'messages';
const block = (index, start, ...deltas) => [
  { type: 'content_block_start', index, content_block: start },
  ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
];
const read = (reason, ...events) =>
  exchangeOf(sse(...events.flat(), { type: 'message_delta', delta: { stop_reason: reason } }), {
    api,
  });
const replayed = ({ reply }) => JSON.parse(requestAfter(reply, api)).messages;
const thinking = { type: 'thinking', thinking: '', signature: '' };
const use = { type: 'tool_use', id: 't1', name: 'add', input: {} };

test('every thinking block goes back, signed and in its place', () => {
  const redacted = { type: 'redacted_thinking', data: 'xyz' };
  const exchange = read(
    'tool_use',
    block(
      0,
      thinking,
      { thinking: '先' },
      { thinking: '算' },
      { signature: 's1' },
      { signature: 's1' },
    ),
    block(1, { type: 'text', text: '' }, { text: '\n' }),
    block(2, use, { partial_json: '' }),
    { type: 'ping' },
    block(3, redacted),
    block(4, thinking, { signature: 's2' }),
    block(5, { ...use, id: 't2' }, { partial_json: '{"a"' }, { partial_json: ':1}' }),
  );
  expect(replayed(exchange)[1].content).toEqual([
    { ...thinking, thinking: '先算', signature: 's1' },
    use,
    redacted,
    { ...thinking, signature: 's2' },
    { ...use, id: 't2', input: { a: 1 } },
  ]);
});

test('a truncated call is not repaired, and unsigned thinking is not sent back', () => {
  const cutCall = read('max_tokens', block(0, use, { partial_json: '{"id": 12,' }));
  expect(cutCall.reply.calls).toMatchObject([{ arguments: '{"id": 12,', isCutOff: true }]);
  const cutThought = read('max_tokens', block(0, thinking, { thinking: 'So' }));
  expect(replayed(cutThought).map(({ role }) => role)).toEqual(['user', 'user']);
});

test('a reply that broke its schema is a failure, so its calls are not run', () => {
  expect(read('schema_enforcement_failed', block(0, use)).status).toBe('failed');
});

test('usage counts cached input, and keeps the totals that a later event leaves null', () => {
  const first = { input_tokens: 5, cache_read_input_tokens: 90, cache_creation_input_tokens: 5 };
  const last = {
    input_tokens: null,
    output_tokens: 20,
    output_tokens_details: { thinking_tokens: 8 },
  };
  const { reply } = read(
    'end_turn',
    { type: 'message_start', message: { usage: first } },
    { type: 'message_delta', usage: last },
  );
  expect(reply.usage).toEqual({ input: 100, output: 20, cached: 90, reasoning: 8 });
});

test('a body that is no stream is read too', () => {
  const body =
    '{"content":[{"type":"tool_use","id":"t","name":"f","input":{"n":1234567890123456789}}]}';
  const { status, reply } = exchangeOf(body, { api });
  expect([status, reply.calls[0]?.arguments]).toEqual(['done', '{"n":1234567890123456789}']);
});

test('a request has a limit, and a result holds its images and its error flag', () => {
  const parts = [{ type: 'image', mimeType: 'image/png', data: 'AAAA' } as const];
  const outputs = [{ id: 'functions.f:0', name: 'f', parts, isError: true }];
  const image = {
    type: 'image',
    source: { type: 'base64', media_type: 'image/png', data: 'AAAA' },
  };
  const result = {
    type: 'tool_result',
    tool_use_id: 'functions_f_0',
    content: [image],
    is_error: true,
  };
  expect(JSON.parse(requestText(api, { messages: [{ role: 'tool', outputs }] }))).toEqual({
    model: 'm',
    max_tokens: 8192,
    messages: [{ role: 'user', content: [result] }],
    stream: true,
  });
});
