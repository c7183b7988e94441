import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineIndex } from './line-index';
import { escapeRegExp, fitsLiterals } from './literal-pattern';
import { nearMatch } from './near-match';
import { excerpt, plainText, quoted } from './plain';
import { rowStarts, rowText } from './rows';
import { formatBytes, formatDuration } from './units';

test('plain text has no control character but tab and line feed', () => {
  expect(plainText('\x1b[31m红\x1b[0m\r\x07\tb\n')).toBe('红\tb\n');
  fc.assert(
    fc.property(
      fc.string({ unit: 'binary-ascii' }),
      (text) => !/[^\P{Cc}\t\n]/u.test(plainText(text)),
    ),
  );
});

test('neither an excerpt nor a quotation ends in half a character', () => {
  expect(excerpt('a😀b', 2)).toBe('a…');
  expect(quoted('a😀b', 2)).toBe('"a…"');
});

test('an offset has the line and the column that splitting the text gives', () => {
  const texts = fc.string({ unit: fc.constantFrom('a', '\n', '\r\n', '天') });
  fc.assert(
    fc.property(texts, texts, (before, after) => {
      const [index, lines] = [new LineIndex(before + after), before.split('\n')];
      expect(index.lineAt(before.length)).toBe(lines.length);
      expect(index.columnAt(before.length)).toBe(lines.at(-1).length + 1);
    }),
  );
});

test('a text fits literals just as it fits the regular expression made of them', () => {
  const text = (maxLength: number) => fc.string({ unit: fc.constantFrom('a', '.'), maxLength });
  fc.assert(
    fc.property(text(6), fc.array(text(2), { minLength: 1, maxLength: 4 }), (whole, literals) => {
      const pattern = new RegExp(`^${literals.map(escapeRegExp).join('.*')}$`);
      expect(fitsLiterals(whole, literals)).toBe(pattern.test(whole));
    }),
  );
});

test('rows hold the whole text, and split no character', () => {
  const text = fc
    .array(fc.constantFrom('\n', 'a', '😀'.repeat(70), 'x'.repeat(199)))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, (whole) => {
      const starts = rowStarts(whole);
      const rows = starts.map((_, row) => rowText(whole, starts, row));
      expect(rows.join('')).toBe(whole.replaceAll('\n', ''));
      expect(rows.filter((row) => row.length > 201 || !row.isWellFormed())).toEqual([]);
    }),
  );
});

test.each([
  ['pyhton', 'python'],
  ['pyhton3', 'python3'],
  ['ndoe', 'node'],
  ['cargo', undefined],
])('the near match of %s is %s', (typed, match) => {
  expect(nearMatch(typed, ['python3.11', 'python3', 'python', 'nodejs', 'code', 'node'])).toBe(
    match,
  );
});

test('with only python3 installed, that is the near match', () => {
  expect(
    ['python', 'pyhton'].map((typed) => nearMatch(typed, ['python3.11', 'python3', 'cython'])),
  ).toEqual(['python3', 'python3']);
});

test('units', () => {
  expect([312, 6100, 999_999, 50e6].map(formatBytes)).toEqual(['312 B', '6.1 kB', '1 MB', '50 MB']);
  expect([0.84, 41.2, 999.9, 2100].map(formatDuration)).toEqual([
    '0.8 ms',
    '41 ms',
    '1 s',
    '2.1 s',
  ]);
});
