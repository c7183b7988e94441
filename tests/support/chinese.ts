import assert from 'node:assert/strict';
import type { Diagnosis } from '@/lib/diagnosis';
import { compile, readPo } from '@/scripts/i18n/catalogues';
import { Translator } from '@/lib/i18n/translator';

let translator: Translator | undefined;

export function chineseTranslator() {
  return (translator ??= new Translator(compile('zh', readPo('zh'))));
}

/** What `localize` gives with `--lang zh`. It leaves the language of the test's own process alone. */
export function inChinese(text: string) {
  return chineseTranslator().localize(text);
}

const QUOTED = /"(?:[^"\\]|\\.)*"|`[^`]*`|'[^' ][^']*'/g;
/** Words of English prose that no command, key or product name has. */
const ENGLISH =
  /(?<![\w./-])(?:the|an?|is|are|was|has|does|of|and|or|its?|that|with|your)(?= [\w"])/i;

/** The translation of `text` if English prose is left in it, outside quotes. Otherwise undefined. */
export function englishLeftIn(text: string) {
  const translated = inChinese(text);
  return ENGLISH.test(translated.replace(QUOTED, '""')) ? translated : undefined;
}

/** What a user would copy: code in backticks, a flag, a URL, or the command that ends a fix. */
const COPIED =
  /`[^`]+`|(?<![\w-])--[a-z-]+|https?:\/\/[\w:/.-]*\w|(?<=(?:run|with|command|Python): )(?:(?!\. |\n).)*[^.\s]$/g;

/** In Chinese, each text must have no English prose left, and keep all that a user would copy. */
export function expectTranslated(...texts: string[]) {
  for (const text of texts.filter(Boolean)) {
    const chinese = inChinese(text);
    assert.equal(englishLeftIn(text), undefined);
    assert.match(chinese, /\p{Script=Han}/u);
    for (const part of text.match(COPIED) ?? [])
      assert.ok(chinese.includes(part), `${part} is missing from ${chinese}`);
  }
}

export function expectTranslatedDiagnosis(diagnosis: Diagnosis | undefined) {
  if (diagnosis) expectTranslated(diagnosis.cause, diagnosis.fix, ...(diagnosis.ownEvidence ?? []));
}
