import { expect, test } from 'vitest';
import { OwnWrites } from './own-writes';

const BUSY = { isNew: false, isServerBusy: true };

test('a file that changes at each start is given up as the server’s own, until it changes in a quiet time', () => {
  const writes = new OwnWrites();
  expect([1, 2, 3, 4].map(() => writes.isOwn('a.py', BUSY))).toEqual([false, false, true, true]);
  expect(writes.isOwn('b.py', BUSY)).toBe(false);
  expect(writes.isOwn('a.py', { ...BUSY, isServerBusy: false })).toBe(false);
  expect(writes.isOwn('a.py', BUSY)).toBe(false);
});

test('a file that appears while the server works is its own', () => {
  const writes = new OwnWrites();
  expect([
    writes.isOwn('made.py', { ...BUSY, isNew: true }),
    writes.isOwn('made.py', BUSY),
  ]).toEqual([true, true]);
});
