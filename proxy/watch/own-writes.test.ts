import { expect, test } from 'vitest';
import { OwnWrites } from './own-writes';

/** The delays for one change after each of six restarts. */
const acrossRestarts = (writes: OwnWrites, path: (n: number) => string, isNew = false) =>
  [1, 2, 3, 4, 5, 6].map((n) => (writes.noteRestart(), writes.delayFor(path(n), isNew, 'start')));

test('a file that changes at each start is held ever longer, then ignored until it changes in a quiet time', () => {
  const writes = new OwnWrites();
  expect(acrossRestarts(writes, () => 'a.py')).toEqual([0, 0, 1000, 2000, 4000, undefined]);
  expect(writes.delayFor('b.py', false, 'start')).toBe(0);
  expect(writes.delayFor('a.py', false, undefined)).toBe(0);
  expect(writes.delayFor('a.py', false, 'start')).toBe(0);
});

test('any number of saves between two restarts count as one', () => {
  const writes = new OwnWrites();
  const delays = Array.from({ length: 20 }, () => writes.delayFor('a.py', false, 'start'));
  expect(new Set(delays)).toEqual(new Set([0]));
});

test('a file that appears during a call is the server’s own', () => {
  const writes = new OwnWrites();
  expect([true, false].map((isNew) => writes.delayFor('made.py', isNew, 'call'))).toEqual([
    undefined,
    undefined,
  ]);
});

test('a file that appears during a start counts, unless each start makes another', () => {
  const delays = acrossRestarts(new OwnWrites(), (n) => `made/${n}.py`, true);
  expect(delays).toEqual([1000, 2000, 4000, undefined, undefined, undefined]);
});

test("a view that a bundler writes during each save's restart is never taken for the server's", () => {
  const writes = new OwnWrites();
  for (let save = 0; save < 10; save++) {
    writes.delayFor('/p/src/app.ts', false, undefined);
    writes.noteRestart();
    expect(writes.delayFor('/p/dist/mcp-app.html', false, 'start')).toBe(0);
    writes.noteRestart();
  }
});
