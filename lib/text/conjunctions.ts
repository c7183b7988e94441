import { msg } from '@/lib/i18n/text';

/** `a and b and c`, in a form that `localize` can translate. */
export function joinedByAnd(words: readonly string[]): string {
  return words.length > 0 ? words.reduceRight((rest, word) => msg`${word} and ${rest}`) : '';
}

/** `a or b or c`, in a form that `localize` can translate. */
export function joinedByOr(words: readonly string[]): string {
  return words.length > 0 ? words.reduceRight((rest, word) => msg`${word} or ${rest}`) : '';
}
