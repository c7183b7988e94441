import { expect, test } from 'vitest';
import { chatWith } from '../support/chat';
import { englishLeftIn } from '../support/chinese';
import { testServer } from '../support/paths';
import { countedAs, type Scripted } from '../support/scripted-model';

const ANSWER = { text: 'Hello.' };
const CALL = { calls: [['cancel_all', '{}']] as [string, string][] };

test('a count of input tokens shows that tools were dropped, and raises no false alarm', async () => {
  const usage = (input, cached) => ({
    prompt_tokens: input,
    prompt_tokens_details: { cached_tokens: cached },
  });
  const rows: [string, Scripted, isCertain: boolean | undefined][] = [
    ['llama.cpp', countedAs('llama.cpp', { prompt_tokens: 32 }, ANSWER), true],
    ['Ollama, with a call', countedAs('Ollama', { prompt_tokens: 32 }, CALL), true],
    ['a gateway', countedAs('other', { prompt_tokens: 12 }, ANSWER), false],
    ['a gateway, with a call', countedAs('other', { prompt_tokens: 12 }, CALL), undefined],
    ['a gateway that counts little', countedAs('other', { prompt_tokens: 45 }, ANSWER), undefined],
    ['a full count', countedAs('llama.cpp', { prompt_tokens: 200 }, ANSWER), undefined],
    ['a cache within the count', countedAs('llama.cpp', usage(50, 49), ANSWER), true],
    ['a cache beside the count', countedAs('llama.cpp', usage(20, 200), ANSWER), undefined],
    ["a gateway's cache", countedAs('other', usage(30, 30), ANSWER), undefined],
    ['a placeholder', countedAs('Ollama', { prompt_tokens: 0 }, ANSWER), undefined],
    ['no usage', countedAs('llama.cpp', undefined, ANSWER), undefined],
  ];
  const chat = await chatWith(
    [testServer('lunch.js')],
    [...rows.map(([, reply]) => reply), countedAs('llama.cpp', { prompt_tokens: 5 }, ANSWER)],
  );
  for (const [title, , isCertain] of rows) {
    await chat.say('Good morning!', { approve: undefined });
    expect.soft(chat.turns().at(-1).lostInput?.isCertain, title).toBe(isCertain);
  }
  await chat.say('With no tools, there are none to lose.', { servers: [] });
  expect(chat.turns().at(-1)).toMatchObject({ status: 'done', lostInput: undefined });

  const [dropped, cut] = chat.turns().map(({ lostInput }) => lostInput);
  expect(dropped.evidence[0]).toMatch(/^llama.cpp counted 32 input tokens/);
  expect(dropped.fix).toContain('--tool-style prompt');
  expect(cut.fix).toMatch(/^A prompt that passes the context length/);
  for (const { cause, evidence, fix } of chat.turns().flatMap(({ lostInput }) => lostInput ?? []))
    for (const text of [cause, ...evidence, fix]) expect(englishLeftIn(text)).toBeUndefined();
});
