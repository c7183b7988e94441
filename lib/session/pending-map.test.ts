import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PendingMap } from './pending-map';

test('it holds what a Map holds, in the same order', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.boolean(), fc.nat(3))), (steps) => {
      const [pending, plain] = [new PendingMap(), new Map()];
      for (const [index, [adds, key]] of steps.entries()) {
        for (const map of [pending, plain])
          if (adds) map.set(key, index);
          else map.delete(key);
        expect([pending.size, ...pending]).toEqual([plain.size, ...plain]);
      }
    }),
  );
});
