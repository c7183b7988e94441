import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineExtents } from './line-extents';

const lengths = fc.array(fc.nat(500_000_000), { maxLength: 60, size: 'max' });

test('each line starts after the line feed of the one before, also once lengths have changed', () => {
  fc.assert(
    fc.property(lengths, lengths, (kept, replaced) => {
      const index = new LineExtents();
      for (const length of [...kept, ...replaced.map(() => 7)]) index.push(length);
      index.replaceLast(replaced);
      let start = 0;
      const expected = [...kept, ...replaced].map((length) => {
        start += length + 1;
        return [start - length - 1, length];
      });
      expect(expected.map((_, line) => [index.startOf(line), index.lengthOf(line)])).toEqual(
        expected,
      );
      expect(index.end).toBe(start);
    }),
  );
});
