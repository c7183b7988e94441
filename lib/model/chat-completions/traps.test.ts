import { describe, expect, test } from 'vitest';
import { exchangeOf, requestAfter, requestText, sse } from '@/tests/support/model-exchange';

const API = 'chat-completions';
const delta = (given, finish?) => ({ choices: [{ delta: given, finish_reason: finish ?? null }] });
const piece = (keys, name?, args?) =>
  delta({ tool_calls: [{ ...keys, function: { name, arguments: args } }] });
const read = (...events) => exchangeOf(sse(...events, delta({}, 'stop'), '[DONE]'));
const replayed = ({ reply }, model?) => JSON.parse(requestAfter(reply, API, model)).messages[1];

describe('two calls are told apart', () => {
  const [one, two] = ['{"n":1}', '{"n":2}'];
  test.each(
    Object.entries({
      'with no index': [piece({ id: 'a' }, 'f', one), piece({ id: 'b' }, 'f', two)],
      'all at index 0': [
        piece({ index: 0, id: 'a' }, 'f', one),
        piece({ index: 0, id: 'b' }, 'f', two),
      ],
      'with no ids': [piece({ index: 0 }, 'f', one), piece({ index: 1 }, 'f', two)],
      'with neither': [piece({}, 'f', one), piece({}, 'f', two)],
      'with the same id': [
        piece({ index: 0, id: 'a' }, 'f', one),
        piece({ index: 1, id: 'a' }, 'f', two),
      ],
      'with objects as arguments': [piece({}, 'f', { n: 1 }), piece({}, 'f', { n: 2 })],
      'continued with an empty id': [
        piece({ index: 0, id: 'a' }, 'f', '{"n"'),
        piece({ index: 0, id: '' }, '', ':1}'),
        piece({ index: 1, id: 'b' }, 'f', two),
      ],
      'with the id and name in every piece': [
        piece({ index: 0, id: 'a' }, 'f', '{"n"'),
        piece({ index: 0, id: 'a' }, 'f', ':1}'),
        piece({ index: 1, id: 'b' }, 'f', two),
      ],
      'interleaved by id alone': [
        piece({ id: 'a' }, 'f', '{"n"'),
        piece({ id: 'b' }, 'f', two),
        piece({ id: 'a' }, undefined, ':1}'),
      ],
    }),
  )('%s', (_, events) => {
    const { status, reply } = read(...events);
    expect(status).toBe('done');
    expect(reply.calls.map(({ name, arguments: args }) => name + args)).toEqual([
      `f${one}`,
      `f${two}`,
    ]);
    expect(new Set(reply.calls.map(({ id }) => id).filter(Boolean)).size).toBe(2);
  });

  test('in a body that is no stream, even if they are equal', () => {
    const call = { function: { name: 'roll', arguments: '' } };
    const body = JSON.stringify({ choices: [{ message: { tool_calls: [call, call] } }] });
    expect(exchangeOf('\n'.repeat(5000) + body).reply.calls).toHaveLength(2);
  });
});

test.each([
  ['add', '', 'add'],
  ['add', '{"id": 12,', 'add'],
  ['functions.add', '[]', 'functions_add'],
  ['查天气', '', 'tool'],
  ['', '', 'tool'],
])('the call %j with arguments %j is replayed in a form that is accepted', (name, args, sent) => {
  const exchange = read(piece({ id: 'a' }, name, args));
  expect(exchange.reply.calls).toMatchObject([{ name, arguments: args }]);
  expect(replayed(exchange).tool_calls[0].function).toEqual({ name: sent, arguments: '{}' });
});

describe('reasoning goes back', () => {
  test.each(['', '想一想'])('as reasoning_content %j', (text) => {
    const exchange = read(
      delta({ reasoning_content: text }),
      delta({ content: 'Hi', reasoning_content: null }),
    );
    expect(replayed(exchange)).toEqual({
      role: 'assistant',
      content: 'Hi',
      reasoning_content: text,
    });
  });

  test("to DeepSeek and Kimi also for another provider's reply, and to no one else", () => {
    const reply = { text: 'Hi', reasoning: '', calls: [] };
    expect(replayed({ reply }, 'deepseek-reasoner')).toHaveProperty('reasoning_content', '');
    expect(replayed({ reply }, 'gpt-4.1')).not.toHaveProperty('reasoning_content');
  });

  test("as each call's extra_content", () => {
    const extra = { extra_content: { google: { thought_signature: 'c2ln' } } };
    const exchange = read(piece({ id: 'a', ...extra }, 'f', '{}'), piece({ id: 'b' }, 'g', '{}'));
    expect(replayed(exchange).tool_calls.map((call) => call.extra_content)).toEqual([
      extra.extra_content,
      undefined,
    ]);
  });

  test('as reasoning_details, with its pieces joined', () => {
    const text = { type: 'reasoning.text', index: 0 };
    const sealed = { type: 'reasoning.encrypted', index: 1, data: 'xyz' };
    const exchange = read(
      delta({ reasoning: 'a', reasoning_details: [{ ...text, text: 'a', signature: '' }] }),
      delta({ reasoning: 'b', reasoning_details: [{ ...text, text: 'b' }] }),
      delta({ content: 'Hi', reasoning_details: [{ ...text, signature: 's' }, sealed] }),
    );
    expect(exchange.reply.reasoning).toBe('ab');
    expect(replayed(exchange).reasoning_details).toEqual([
      { ...text, text: 'ab', signature: 's' },
      sealed,
    ]);
  });
});

test('an empty reply is left out of later requests', () => {
  expect(replayed(read()).role).toBe('user');
});

test('a refusal beside empty content, and content in parts, are text', () => {
  const parts = [{ type: 'text', text: ' Sorry.' }];
  expect(read(delta({ content: '', refusal: 'No.' }), delta({ content: parts })).reply.text).toBe(
    'No. Sorry.',
  );
});

test('usage is replaced, is found in a choice, and may never come', () => {
  const usage = (output) => ({ prompt_tokens: 9, completion_tokens: output, cached_tokens: 4 });
  const [totals, last] = [
    { input: 9, output: 2, cached: 4 },
    { choices: [], usage: usage(2) },
  ];
  expect(read({ usage: usage(1) }, last, last, { usage: null }).reply.usage).toEqual(totals);
  expect(read({ choices: [{ delta: {}, usage: usage(2) }] }).reply.usage).toEqual(totals);
  expect(read(delta({ content: 'Hi' }))).toHaveProperty('status', 'done');
});

test('only the last call of a reply that reached its length is cut off', () => {
  const events = [piece({ id: 'a' }, 'f', '{}'), piece({ id: 'b' }, 'g', ''), delta({}, 'length')];
  expect(exchangeOf(sse(...events)).reply.calls.map(({ isCutOff }) => isCutOff)).toEqual([
    undefined,
    true,
  ]);
});

test('a request has only the parameters that every provider takes', () => {
  const keysFor = (model) => Object.keys(JSON.parse(requestText(API, { model, maxTokens: 5 })));
  expect(keysFor('kimi-k2.6')).toEqual([
    'model',
    'messages',
    'max_tokens',
    'stream',
    'stream_options',
  ]);
  expect(keysFor('o3-mini')).toContain('max_completion_tokens');
});

test('images follow all results, in a user message', () => {
  const image = { type: 'image', mimeType: 'image/png', data: 'AAAA' } as const;
  const outputs = ['a', 'b'].map((id) => ({ id, name: id, parts: [image], isError: false }));
  const { messages } = JSON.parse(requestText(API, { messages: [{ role: 'tool', outputs }] }));
  expect(messages.map(({ role, content }) => `${role} ${typeof content}`)).toEqual([
    'tool string',
    'tool string',
    'user object',
  ]);
  expect(messages[2].content[1]).toEqual({
    type: 'image_url',
    image_url: { url: 'data:image/png;base64,AAAA' },
  });
});
