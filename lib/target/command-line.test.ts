import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joinCommandLine, splitCommandLine } from './command-line';

test.each([
  ['node E:\\lab\\srv.js', ['node', 'E:\\lab\\srv.js']],
  ['node "my dir/s.js"', ['node', 'my dir/s.js']],
  ['"C:\\Program Files\\x\\" E:\\ next', ['C:\\Program Files\\x\\', 'E:\\', 'next']],
  ['node /my\\ own\\ dir/s.js', ['node', '/my own dir/s.js']],
  ['node “我的 目录/s.js”\u3000--x', ['node', '我的 目录/s.js', '--x']],
  [`a --json='{"k": 1}' ""`, ['a', '--json={"k": 1}', '']],
  ['a \\   b ^ c', ['a', 'b', 'c']],
])('splits %s', (line, words) => {
  expect(splitCommandLine(line)).toEqual(words);
});

test('an open quote is named', () => {
  expect(() => splitCommandLine('node "a b')).toThrow('The quote " is never closed');
});

test('any words survive being joined and split', () => {
  const word = fc.string({ unit: fc.constantFrom(...'a \\"\'“”‘’:/\n^`名') });
  fc.assert(
    fc.property(
      fc.array(word),
      (words) => void expect(splitCommandLine(joinCommandLine(words))).toEqual(words),
    ),
  );
});
