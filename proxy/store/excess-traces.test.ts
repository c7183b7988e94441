import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excessTraces, totalBytes } from './excess-traces';

const small = Array.from({ length: 1000 }, (_, index) => ({ path: `${index}`, bytes: 1 }));
const huge = { path: 'huge', bytes: 5000 };

test('a trace that is over the limit by itself costs no other', () => {
  expect(excessTraces([...small, huge], 2000, (path) => path === 'huge')).toEqual([]);
  expect(excessTraces([...small, huge], 2000, () => false)).toEqual([huge]);
});

test('beside a live trace that is over the limit, the others still cannot grow for ever', () => {
  expect(excessTraces([...small, huge], 998, (path) => path === 'huge')).toEqual(small.slice(0, 2));
});

test('what stays fits, and no deleted trace would have fitted too', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(100)), fc.nat(300), (sizes, limit) => {
      const traces = sizes.map((bytes, index) => ({ path: `${index}`, bytes }));
      const excess = excessTraces(traces, limit, () => false);
      const kept = totalBytes(traces) - totalBytes(excess);
      return kept <= limit && excess.every(({ bytes }) => kept + bytes > limit);
    }),
  );
});
