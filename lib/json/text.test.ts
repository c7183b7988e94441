import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyJson, digits, runs } from '@/tests/support/arbitraries';
import { JsonDepthError, parseJson, stringifyJson, syntaxErrorIn, tryParseJson } from './text';

test('any value survives being written and read', () => {
  fc.assert(
    fc.property(anyJson, fc.constantFrom(0, 2), (value, indent) => {
      expect(stringifyJson(parseJson(stringifyJson(value, indent)))).toBe(stringifyJson(value));
    }),
  );
});

test('a number keeps its spelling, and digits in a string stay a string', () => {
  fc.assert(
    fc.property(digits, (number) => {
      const text = `{"a\\\\":[${number},"${number}","\\"${number}"]}`;
      expect(stringifyJson(parseJson(text))).toBe(text);
    }),
  );
});

test('accepts exactly what JSON.parse accepts', () => {
  const pieces = fc.constantFrom(
    '{',
    '}',
    '[',
    ']',
    ',',
    ':',
    '"',
    '"a"',
    '\\',
    '1.0',
    '01',
    '-',
    '1e',
    '2',
    'null',
    ' ',
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 7 }), (parts) => {
      const text = parts.join('');
      if (tryParseJson(text) === undefined) expect(() => JSON.parse(text)).toThrow();
      else expect(JSON.parse(stringifyJson(parseJson(text)))).toEqual(JSON.parse(text));
    }),
    runs(3000),
  );
});

test.each(['{1.0:2}', '{"a":1.0, 2.50 :3}', '[1.0,]', '[1.0 2.0]', '[--1.0]'])(
  'refuses %s in the words of JSON.parse',
  (text) => {
    expect(() => JSON.parse(text)).toThrow(syntaxErrorIn(text) as Error);
    expect(syntaxErrorIn(text)).toBeInstanceOf(SyntaxError);
  },
);

test('keeps an exact number under any key, and alone', () => {
  for (const text of ['{"__proto__":1.0,"a":{"__proto__":[-0,9007199254740993]}}', '1.50'])
    expect(stringifyJson(parseJson(text))).toBe(text);
});

test('refuses nesting past 512 levels, and only nesting', () => {
  const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
  expect(parseJson(nested(512))).toHaveLength(1);
  expect(() => parseJson(nested(513))).toThrow(JsonDepthError);
  expect(parseJson(`"${nested(600)}"`)).toHaveLength(1200);
});
