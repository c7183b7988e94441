import { expect, test } from 'vitest';
import { insertionOfPrompt, insertionOfResource } from './insertion';

const image = { type: 'image', mimeType: 'image/png', data: 'AAAA' };
const says = (role: string, text: string) => ({ role, content: { type: 'text', text } });

test('a prompt names its speakers only if there are two, and keeps its images', () => {
  const messages = [says('user', '你好'), { role: 'user', content: image }];
  expect(insertionOfPrompt('p', { messages })).toEqual({
    text: '你好',
    parts: [image],
    label: 'p',
  });
  expect(insertionOfPrompt('p', { messages: [...messages, says('assistant', 'Hi')] }).text).toBe(
    'user: 你好\n\nassistant: Hi',
  );
});

test('a resource is given under its address', () => {
  const contents = [
    { uri: 'a://b', text: 'Hello' },
    { uri: 'a://b', mimeType: 'image/png', blob: 'AAAA' },
  ];
  expect(insertionOfResource('a://b', { contents }).parts).toEqual([
    { type: 'text', text: 'The resource a://b:\nHello' },
    image,
  ]);
});
