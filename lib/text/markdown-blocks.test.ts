import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markdownBlocks } from './markdown-blocks';

test('cuts between blocks, but not inside a fence or a list item', () => {
  const blocks = ['# A\n\n', '````\none\n\n```\n\ntwo\n````\n\n', '- item\n\n  more\n\n', '好'];
  expect(markdownBlocks(blocks.join(''))).toEqual(blocks);
});

test('loses nothing, and never changes a block that has ended', () => {
  const text = fc.string({ unit: fc.constantFrom('\n', '\r\n', '```', '~', ' ', 'a', '- ') });
  fc.assert(
    fc.property(text, text, (start, rest) => {
      const ended = markdownBlocks(start).slice(0, -1);
      const blocks = markdownBlocks(start + rest);
      expect(blocks.join('')).toBe(start + rest);
      expect(blocks.slice(0, ended.length)).toEqual(ended);
    }),
  );
});
