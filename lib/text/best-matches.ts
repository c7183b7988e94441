interface Named {
  name: string;
  about: string;
  kind: string;
}

/** Those that hold every word: first the exact name, then names that begin so, then other names. */
export function bestMatches<Candidate extends Named>(
  candidates: Candidate[],
  query: string,
): Candidate[] {
  const typed = query.normalize('NFKC').trim().toLowerCase();
  const words = typed.split(/\s+/);
  const holdsAll = (text: string): boolean => words.every((word) => text.includes(word));
  const ranks: Candidate[][] = [[], [], [], []];
  for (const candidate of candidates) {
    const name = candidate.name.toLowerCase();
    const rank = [name === typed, name.startsWith(typed), holdsAll(name)].indexOf(true);
    if (rank >= 0) ranks[rank]?.push(candidate);
    else if (holdsAll(`${name} ${candidate.kind} ${candidate.about}`.toLowerCase()))
      ranks.at(-1)?.push(candidate);
  }
  return ranks.flat();
}
