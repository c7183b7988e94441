import { expect } from 'vitest';
import type { Diagnosis } from '@/lib/diagnosis';
import { englishLeftIn, inChinese } from './chinese';

/** What a user would copy: code in backticks, a flag, a URL, or the command that ends a fix. */
const COPIED =
  /`[^`]+`|(?<![\w-])--[a-z-]+|https?:\/\/[\w:/.-]*\w|(?<=(?:run|with|command|Python): )(?:(?!\. |\n).)*[^.\s]$/g;

/** In Chinese, each text must have no English prose left, and keep all that a user would copy. */
export function expectTranslated(...texts: string[]) {
  for (const text of texts.filter(Boolean)) {
    const chinese = inChinese(text);
    expect.soft(englishLeftIn(text), 'English that is left in a translation').toBeUndefined();
    for (const part of [/\p{Script=Han}/u, ...(text.match(COPIED) ?? [])])
      expect.soft(chinese, `the translation of: ${text}`).toMatch(part);
  }
}

export function expectTranslatedDiagnosis(diagnosis: Diagnosis | undefined) {
  if (diagnosis) expectTranslated(diagnosis.cause, diagnosis.fix);
}
