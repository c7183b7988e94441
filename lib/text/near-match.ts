import { distance } from 'fastest-levenshtein';
import { msg } from '@/lib/i18n/text';

/** The candidate that `typed` is most likely a typo of, if any is close enough. */
export function nearMatch(typed: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestCost = typed.length <= 4 ? 2 : 3;
  for (const candidate of candidates) {
    const cost = typoCost(typed.toLowerCase(), candidate.toLowerCase());
    if (candidate !== typed && cost < bestCost) [best, bestCost] = [candidate, cost];
  }
  return best;
}

function typoCost(typed: string, candidate: string): number {
  // A missing version suffix, as in `python` for `python3`, is the most common mistake.
  const unversioned = candidate.replace(/(?<![\d.])[\d.]+$/, '');
  if (unversioned !== candidate && !/\d$/.test(typed)) {
    return typoCost(typed, unversioned) + (candidate.length - unversioned.length) / 100;
  }
  const edits = distance(typed, candidate);
  // Swapping two letters counts as two edits, but is a likelier typo than any single edit.
  return edits === 2 && sortedLetters(typed) === sortedLetters(candidate) ? 0.9 : edits;
}

function sortedLetters(word: string): string {
  return Array.from(word).sort().join('');
}

/** ` Did you mean …?`, or an empty string if no candidate is close. */
export function didYouMean(typed: string, candidates: Iterable<string>): string {
  const meant = nearMatch(typed, candidates);
  return meant === undefined ? '' : ` ${msg`Did you mean ${meant}?`}`;
}
