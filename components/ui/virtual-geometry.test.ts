import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maxScrollTop, rowsAt, scrollHeight, scrollTopShowing } from './virtual-geometry';

test('every row can be scrolled to, however many there are', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 20_000_000 }),
      fc.nat(),
      fc.nat(),
      (count, anyRow, anyTop) => {
        const viewport = { count, rowHeight: 24, height: 300 };
        const row = anyRow % count;
        const scrollTop = scrollTopShowing(viewport, anyTop % (maxScrollTop(viewport) + 1), row);
        const { first, end } = rowsAt(viewport, scrollTop);
        expect(row).toBeGreaterThanOrEqual(first);
        expect(row).toBeLessThan(end);
        expect(rowsAt(viewport, maxScrollTop(viewport)).end).toBe(count);
        expect(scrollHeight(viewport)).toBeLessThan(17_000_000);
      },
    ),
  );
});
