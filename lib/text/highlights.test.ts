import fc from 'fast-check';
import { expect, test } from 'vitest';
import { highlightsOf } from './highlights';
import { showInvisible } from './invisible';
import { plainText } from './plain';

const PIECES = '*|**|`|```|_|\\|\n|# |[|](|)| |a|价|https://a.b/|<b>|&amp;'.split('|');
const markup = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 40, size: 'max' });

test('highlighting keeps every character', () => {
  fc.assert(
    fc.property(fc.oneof(markup, fc.string({ unit: 'binary' })), (text) => {
      const parts = highlightsOf(text).map((part) => part.text);
      expect(parts.join('')).toBe(text);
    }),
  );
});

test('code, bold text and links are styled, and globs and formulas are not', () => {
  const styled = (text: string) => highlightsOf(text).filter(({ look }) => look !== 'plain');
  expect(styled('**Never** pass `x`. 见https://a.b/c。')).toEqual([
    { text: 'Never', look: 'strong' },
    { text: '`x`', look: 'code' },
    { text: 'https://a.b/c', look: 'link', href: 'https://a.b/c' },
  ]);
  expect(styled("'**/*.ext' or src/**/a/**, 2**3**4, 价格*数量*折扣")).toEqual([]);
});

test('invisible characters are shown, except where a script or an emoji needs them', () => {
  expect(showInvisible('a\u200Bb\u202E\x1b\u{E0041}\u00AD\uFE00\uFE01\r')).toBe(
    'a<U+200B>b<U+202E><U+001B><U+E0041><U+00AD><U+FE00><U+FE01><U+000D>',
  );
  const ordinary = '👩‍💻 ❤️ می\u200Cخواهم\r\n\t价';
  expect(showInvisible(ordinary)).toBe(ordinary);
});

test('no direction control survives, whatever surrounds it', () => {
  const control = fc.constantFrom(...'\u202A\u202B\u202C\u202D\u202E\u2066\u2067\u2068\u2069');
  const text = fc.string({ unit: fc.oneof(control, fc.constantFrom('م', '👩', 'a', '\x1b[')) });
  fc.assert(
    fc.property(text, (given) => {
      expect(showInvisible(given) + plainText(given)).not.toMatch(/\p{Bidi_Control}/u);
    }),
  );
});
