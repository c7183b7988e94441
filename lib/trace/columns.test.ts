import { expect, test } from 'vitest';
import { TextColumn } from './columns';

test('a column gives back each text, across blocks and after a change', () => {
  const texts = Array.from({ length: 5000 }, (_, index) =>
    ['', 'same', `a${index}`, `\ufeff上海😀${index}`, 'é'.repeat(index % 400)].at(index % 5),
  );
  const column = new TextColumn();
  texts.forEach((text, index) => column.set(index, text));
  column.set(1, (texts[1] = ''));
  column.set(2, (texts[2] = 'changed'));
  expect(texts.map((_, index) => column.get(index))).toEqual(texts);
  expect(column.get(texts.length)).toBe('');
});
