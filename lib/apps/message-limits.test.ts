import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_VIEW_MESSAGE_LENGTH, MessageLimits, VIEW_BURST } from './message-limits';

/** How many messages get through, at most 5,000. */
function admitted(message: unknown, timeOf: (index: number) => number) {
  const limits = new MessageLimits();
  let count = 0;
  while (count < 5000 && !('cause' in limits.admit(message, timeOf(count)))) count++;
  return count;
}

test('a view may send a burst, or a message in each frame, and a pause saves up no more', () => {
  expect(admitted({}, () => 0)).toBe(VIEW_BURST);
  expect(admitted({}, (index) => index * 16)).toBe(5000);
  expect(admitted({}, (index) => (index === 0 ? 0 : 3_600_000))).toBe(VIEW_BURST + 1);
  expect(admitted('x'.repeat(4_000_000), () => 0)).toBe(4);
});

test.each([
  ['a long text', () => 'x'.repeat(MAX_VIEW_MESSAGE_LENGTH)],
  ['a text of escapes', () => '\0'.repeat(MAX_VIEW_MESSAGE_LENGTH / 5)],
  ['a boxed text', () => Array(1000).fill(Object('x'.repeat(1e6)))],
  ['bytes', () => new Uint8Array(2e6)],
  ['one text, many times', () => Array(1e4).fill(Array(1e4).fill('x'.repeat(1e4)))],
])('%s is too large', (_, make) => {
  expect(new MessageLimits().admit(make(), 0)).toMatchObject({
    cause: expect.stringContaining('over 8,000,000 characters'),
  });
});

test('what JSON cannot hold is a fault, which does not stop the view', () => {
  const cycle = [];
  cycle.push(cycle);
  for (const value of [cycle, 1n])
    expect(new MessageLimits().admit(value, 0)).toEqual({ fault: expect.any(String) });
});

test('any other value is recorded as its JSON', () => {
  fc.assert(
    fc.property(fc.anything({ withDate: true, withMap: true, withBoxedValues: true }), (value) => {
      expect(new MessageLimits().admit(value, 0)).toEqual({ text: JSON.stringify(value ?? null) });
    }),
  );
});
