import { expect, test } from 'vitest';
import { parseJson, stringifyJson } from '@/lib/json/text';
import { APIS } from '@/lib/model/apis';
import { inPromptStyle } from '@/lib/model/prompt-style';
import { SamplingRequest } from './sampling';

const text = (text: string) => ({ type: 'text', text });
const image = { type: 'image', mimeType: 'image/png', data: 'AAAA' };
const tools = [{ name: 'menu.pick', inputSchema: { type: 'object' } }];
const call = { id: 'c1', name: 'menu_pick', arguments: '{"id":1234567890123456789}' };
const resultOf = (params, reply) =>
  new SamplingRequest(params).resultOf(
    { text: '', reasoning: '', calls: [], finish: 'done', ...reply },
    'm',
  );

test('a tool loop with an image reaches the model under names that it accepts', () => {
  const use = { type: 'tool_use', id: 'c1', name: 'menu.pick', input: parseJson(call.arguments) };
  const messages = [
    { role: 'user', content: [text('我有点饿'), image] },
    { role: 'assistant', content: [text('好'), use] },
    { role: 'user', content: { type: 'tool_result', toolUseId: 'c1', content: [text('面')] } },
  ];
  const params = { systemPrompt: 'Be brief.', maxTokens: 9, messages, tools };
  expect(new SamplingRequest(params).forModel()).toEqual({
    system: 'Be brief.',
    maxTokens: 9,
    tools: [{ name: 'menu_pick', schema: { type: 'object' } }],
    messages: [
      { role: 'user', parts: [text('我有点饿'), image] },
      { role: 'assistant', reply: { text: '好', reasoning: '', calls: [call] } },
      {
        role: 'tool',
        outputs: [{ id: 'c1', name: 'menu_pick', parts: [text('面')], isError: false }],
      },
    ],
  });
});

test('the tool choice reaches each API, and the prompt style', () => {
  const requestFor = (mode: string) => ({
    ...new SamplingRequest({ tools, toolChoice: { mode } }).forModel(),
    model: 'm',
  });
  const choices = (mode: string) =>
    Object.values(APIS).map((api) => api.writeRequest(requestFor(mode)).tool_choice);
  expect(choices('required')).toEqual(['required', { type: 'any' }, 'required']);
  expect(choices('none')).toEqual(['none', { type: 'none' }, 'none']);
  expect(choices('auto')).toEqual([undefined, undefined, undefined]);
  expect(inPromptStyle(requestFor('required')).system).toContain('must call a tool');
  expect(inPromptStyle(requestFor('none'))).toEqual({
    model: 'm',
    system: '',
    messages: [],
    tools: [],
  });
});

test.each([
  ['user', { ...image, type: 'audio' }, 'has audio'],
  ['user', 'bare text', 'unreadable block'],
  ['assistant', image, 'an image from the assistant'],
])('what no model takes is refused, not dropped: %s %j', (role, content, message) => {
  expect(() => new SamplingRequest({ messages: [{ role, content }] }).forModel()).toThrow(message);
});

test("a call gets the server's name back, with its digits", () => {
  expect(stringifyJson(resultOf({ tools }, { calls: [call] }))).toBe(
    '{"role":"assistant","content":[{"type":"tool_use","id":"c1","name":"menu.pick","input":{"id":1234567890123456789}}],"model":"m","stopReason":"toolUse"}',
  );
});

test.each([
  [{}, { text: 'a' }, 'a', 'endTurn'],
  [{ stopSequences: ['', 'c', 'b'] }, { text: 'abc' }, 'a', 'stopSequence'],
  [
    { tools },
    { text: 'a', finish: 'length', calls: [{ ...call, isCutOff: true }] },
    'a',
    'maxTokens',
  ],
])('with %j, the reply %j', (params, reply, said, stopReason) => {
  expect(resultOf(params, reply)).toMatchObject({ content: text(said), stopReason });
});

test('a call that the protocol cannot carry is not sent', () => {
  const broken = { ...call, arguments: '{"id":' };
  expect(() => resultOf({ tools }, { calls: [broken] })).toThrow('no JSON object');
  expect(() => resultOf({}, { calls: [call] })).toThrow('offered no tools');
});
