import { expect, onTestFinished, test } from 'vitest';
import { setTranslator } from '@/lib/i18n/text';
import { chineseTranslator } from '@/tests/support/chinese';
import { serverSideLines } from './lines';

test('the lines of a call have Chinese punctuation in Chinese', () => {
  setTranslator(chineseTranslator());
  onTestFinished(() => setTranslator(undefined));
  const sent = { row: { status: 'ok' }, outcome: '晴' };
  const lines = serverSideLines({ trace: { name: 'shop' }, tool: 'weather', link: 'id', sent });
  const texts = lines.map((line) =>
    line
      .map((span) => span.text ?? span)
      .join('')
      .trim(),
  );
  expect(texts).toEqual([expect.stringMatching(/^↳ shop：weather，ok。\S/), '服务器返回：晴']);
});
