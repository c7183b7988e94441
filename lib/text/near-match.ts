import { distance } from 'fastest-levenshtein';

/** The candidate that `typed` is most likely a slip for, if one is close enough. */
export function nearMatch(typed: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestCost = typed.length <= 4 ? 2 : 3;
  for (const candidate of candidates) {
    const cost = slipCost(typed.toLowerCase(), candidate.toLowerCase());
    if (candidate !== typed && cost < bestCost) [best, bestCost] = [candidate, cost];
  }
  return best;
}

function slipCost(typed: string, candidate: string): number {
  // `python` for `python3` is the commonest slip of all.
  const unversioned = candidate.replace(/[\d.]+$/, '');
  if (unversioned !== candidate && !/\d$/.test(typed)) {
    return slipCost(typed, unversioned) + (candidate.length - unversioned.length) / 100;
  }
  const edits = distance(typed, candidate);
  // Two swapped letters count as two edits, but are a likelier slip than any one.
  return edits === 2 && letters(typed) === letters(candidate) ? 0.9 : edits;
}

function letters(word: string): string {
  return Array.from(word).sort().join('');
}

/** ` Did you mean …?`, or nothing. */
export function didYouMean(typed: string, candidates: Iterable<string>): string {
  const meant = nearMatch(typed, candidates);
  return meant === undefined ? '' : ` Did you mean ${meant}?`;
}
