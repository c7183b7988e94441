import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chunked } from '@/tests/support/arbitraries';
import { FrameTooLargeError, LineSplitter } from './line-splitter';

test('any bytes in any chunks come out as the same lines', () => {
  const bytes = fc.array(fc.oneof(fc.constantFrom(10, 13), fc.nat(255))).map(Buffer.from);
  fc.assert(
    fc.property(bytes, fc.array(fc.nat()), (input, cuts) => {
      const lines: string[] = [];
      const splitter = new LineSplitter(Infinity, (line) => lines.push(line.toString('latin1')));
      for (const chunk of chunked(input, cuts)) splitter.push(chunk);
      splitter.flush();
      const expected = input.toString('latin1').split('\n');
      expect(lines).toEqual(expected.at(-1) === '' ? expected.slice(0, -1) : expected);
    }),
  );
});

test('the limit is per line, and does not wait for its end', () => {
  const splitter = new LineSplitter(3, () => undefined);
  splitter.push(Buffer.from('abc\nabc\nab'));
  expect(() => splitter.push(Buffer.from('cd'))).toThrow(FrameTooLargeError);
});
