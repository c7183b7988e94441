import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { parseJson } from '@/lib/json/text';
import { runs } from '@/tests/support/arbitraries';
import { frontMatterFindings } from './front-matter-findings';

const codes = (yaml: string, listed) =>
  frontMatterFindings(`---\n${yaml}\n---\nBody`, listed, parse).map(({ code }) => code);

test('any front matter equals its entry however it is saved, and no other entry', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a1 :#-"\'\n中😀') });
  const fields = fc.dictionary(
    fc.stringMatching(/^[a-z]{1,5}$/),
    fc.oneof(text, fc.integer(), fc.boolean(), fc.array(text)),
    { maxKeys: 4 },
  );
  fc.assert(
    fc.property(
      fields,
      fc.constantFrom('', '\uFEFF'),
      fc.constantFrom('\n', '\r\n'),
      (listed, mark, end) => {
        // The library itself does not read back all that it writes, such as " \n".
        fc.pre(isDeepStrictEqual(parse(stringify(listed)), { ...listed }));
        const file = mark + `---\n${stringify(listed)}---\n# Title\n---\n`.replaceAll('\n', end);
        expect(frontMatterFindings(file, listed, parse)).toEqual([]);
        expect(frontMatterFindings(file, { ...listed, added: 1, Added: 1 }, parse)).not.toEqual([]);
      },
    ),
    runs(100),
  );
});

test.each([
  ['2026-01-15', '"2026-01-15"'],
  ['1.0', '1'],
  ['1.0', '1.0'],
  ['0x10', '16'],
  ['12345678901234567890', '12345678901234567890'],
  ['yes', '"yes"'],
  ['', 'null'],
  ['>\n  两行\n  文字', '"两行 文字\\n"'],
])('the YAML %j is the JSON %s', (yaml, json) => {
  expect(codes(`a: ${yaml}`, parseJson(`{"a":${json}}`))).toEqual([]);
});

test.each([
  ['2026-01-15', '2026-01-15T00:00:00.000Z'],
  ['2026-01-15 10:30:00', '2026-01-15T10:30:00'],
  ['2026-01-15T10:30:00Z', '2026-01-15T10:30:00+00:00'],
  ['1.10', '1.10'],
  ['yes', true],
])('another parser reads %s as %j, which is only a warning', (yaml, a) => {
  expect(codes(`a: ${yaml}`, { a })).toEqual(['frontmatter-ambiguous']);
});

test.each([
  ['2026-01-15', '2026-01-16T00:00:00.000Z'],
  ['"2026-01-15"', '2026-01-15T00:00:00.000Z'],
  ['"1"', 1],
  ['[1, 2]', [1, 3]],
  ['.inf', null],
  ['{ b: 1 }', {}],
])('%s is not %j', (yaml, a) => {
  expect(codes(`a: ${yaml}`, { a })).toEqual(['frontmatter-mismatch']);
});

test.each(['a: b: c', 'a: 1\na: 2', 'a: &x [*x]'])('%j cannot be compared', (yaml) => {
  expect(codes(yaml, { a: 1 })).toEqual(['frontmatter-unparsable']);
});

test('front matter must come first and be closed, and has a limit', () => {
  for (const text of ['# Title\n---\na: 1\n---\n', '---\na: 1\n'])
    expect(frontMatterFindings(text, { a: 1 }, parse)[0].code).toBe('frontmatter-absent');
  expect(codes(`a: ${'x'.repeat(70_000)}`, {})).toEqual(['unchecked']);
});
