import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Reply } from './api';
import { inPromptStyle } from './prompt-style';
import { CLOSE, OPEN, withTaggedCalls, withTaggedReasoning } from './tags';
import { argumentsOf } from './writing';

const replyOf = (text: string, finish?: Reply['finish']) => ({
  text,
  reasoning: '',
  calls: [],
  finish,
});
const read = (text: string, finish: Reply['finish'] = 'done') =>
  withTaggedCalls(withTaggedReasoning(replyOf(text, finish)), 'c');

const awkward = fc
  .array(fc.constantFrom(OPEN, CLOSE, '"', '\\', '\n', '}', '```', '饿', '😀'), { maxLength: 6 })
  .map((pieces) => pieces.join(''));
const calls = fc
  .array(fc.tuple(fc.constantFrom('add', 'tool_2'), awkward, fc.bigInt()), {
    minLength: 1,
    maxLength: 3,
  })
  .map((all) =>
    all.map(([name, text, n], index) => ({
      id: `c${index}`,
      name,
      arguments: `{"s":${JSON.stringify(text)},"n":${n}}`,
    })),
  );

function written(given: Reply['calls']) {
  const reply = { ...replyOf('好的 "'), calls: given };
  const request = {
    model: 'm',
    system: '',
    tools: [],
    messages: [{ role: 'assistant' as const, reply }],
  };
  const [message] = inPromptStyle(request).messages;
  return message?.role === 'assistant' ? message.reply.text : '';
}

test('calls that are written as tags are read back exactly, whatever their strings hold', () => {
  fc.assert(
    fc.property(calls, (given) => {
      expect(read(written(given))).toMatchObject({ text: '好的 "', calls: given });
    }),
  );
});

test('a text that is cut anywhere gives no runnable call but the real ones', () => {
  fc.assert(
    fc.property(calls, fc.nat(), (given, cut) => {
      const text = written(given);
      const found = read(text.slice(0, cut % text.length), 'length').calls;
      const runnable = found.filter((call) => !call.isCutOff && argumentsOf(call));
      expect(runnable).toEqual(given.slice(0, runnable.length));
    }),
  );
});

test.each([
  ['```json\n{"name":"f","arguments":{"a":1}}\n```', '{"a":1}'],
  ['{"name":"f","parameters":{"a":1}}', '{"a":1}'],
  ['{"name":"f","arguments":"{\\"a\\":1}"}', '{"a":1}'],
  ['{"name":"f","a":1}', '{"a":1}'],
  ['{"name":"f","arguments":null}', '{}'],
  ['{"name":"f","arguments":{"a":"1}}', '{"name":"f","arguments":{"a":"1}}'],
])('the arguments of %j are %s', (tagged, args) => {
  expect(read(`${OPEN}${tagged}${CLOSE} "Done"`)).toMatchObject({
    text: '"Done"',
    calls: [{ name: 'f', arguments: args }],
  });
});

test('a forgotten closing tag is forgiven only once the reply is finished', () => {
  const text = `${OPEN}{"name":"f"}\n${OPEN}{"name":"g"}`;
  expect(read(text).calls.map(({ isCutOff }) => isCutOff)).toEqual([undefined, undefined]);
  expect(read(text, 'length').calls.map(({ isCutOff }) => isCutOff)).toEqual([undefined, true]);
});

test.each(['<think>', ''])('a call in reasoning that begins with %j is not made', (opening) => {
  const thought = `Perhaps ${OPEN}{"name":"f"}${CLOSE}`;
  expect(read(`${opening}${thought}\n</think>\n\nNo.`)).toMatchObject({
    reasoning: thought,
    text: 'No.',
    calls: [],
  });
});
