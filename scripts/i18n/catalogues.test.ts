import PO from 'pofile';
import { expect, test } from 'vitest';
import {
  faultOfTranslation,
  faultsOf,
  readPo,
  renewedEntries,
  translatedLanguages,
} from './catalogues';
import { readSource, SourceMessages } from './source-messages';

const read = (code: string) => new SourceMessages().read('components/a.tsx', code);

test('every text is tagged, and every catalogue is whole and current (npm run i18n)', () => {
  const { messages, faults } = readSource();
  expect(faults).toEqual([]);
  expect(translatedLanguages()).toContain('zh');
  for (const language of translatedLanguages())
    expect(faultsOf(readPo(language), messages)).toEqual([]);
});

test('a changed text is missing from the catalogue, and its old entry is stale', () => {
  const po = new PO();
  po.items = renewedEntries(po, read('msg`Cannot read ${a}.`').messages);
  po.items[0].msgstr = ['无法读取 {0}。'];
  expect(faultsOf(po, read('msg`Cannot read ${b}.`').messages)).toEqual([]);
  expect(faultsOf(po, read('msg`Cannot open ${a}.`').messages)).toEqual([
    'Stale: Cannot read {0}.',
    'Missing: Cannot open {0}.',
  ]);
  expect(faultsOf(po, read('() => t`Cannot read ${a}.`').messages)).toEqual([
    'Stale flags: Cannot read {0}.',
  ]);
});

test.each([
  ['{t1} 缺少 {0}', undefined],
  [`{0} '{'"a": 1'}' {n1, plural, other {#}}`, undefined],
  ['{0}', 'The placeholders differ'],
  ['{0} {1} {name}', 'The placeholders differ'],
  ['{0} {1} {a: 1}', expect.stringContaining('Not valid ICU syntax')],
])('the translation %j', (translation, fault) => {
  expect(faultOfTranslation('{0} lacks {1}', translation)).toEqual(fault);
});

test.each([
  ['<b>Run</b>', 'Tag this text'],
  ['<input aria-label="Filter" />', 'Tag this text'],
  ["throw new InputError('The file is empty.')", 'Tag this text'],
  ['const LABEL = t`Run`', 'before a language is chosen'],
  ['msg`Cannot read ${a}${b}.`', 'Two values touch'],
  ['formatCount(2, noun)', 'Write the noun'],
])('%s is refused', (code, advice) => {
  expect(read(code).faults).toEqual([expect.stringContaining(advice)]);
});
