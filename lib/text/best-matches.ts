interface Named {
  name: string;
  about: string;
  kind: string;
}

/** Candidates that contain every word, ranked: exact name, name prefix, in the name, elsewhere. */
export function bestMatches<Candidate extends Named>(
  candidates: Candidate[],
  query: string,
): Candidate[] {
  const typed = query.normalize('NFKC').trim().toLowerCase();
  const words = typed.split(/\s+/);
  const hasAllWords = (text: string): boolean => words.every((word) => text.includes(word));
  const ranks: Candidate[][] = [[], [], [], []];
  for (const candidate of candidates) {
    const name = candidate.name.toLowerCase();
    const rank = [name === typed, name.startsWith(typed), hasAllWords(name)].indexOf(true);
    if (rank >= 0) ranks[rank]?.push(candidate);
    else if (hasAllWords(`${name} ${candidate.kind} ${candidate.about}`.toLowerCase()))
      ranks.at(-1)?.push(candidate);
  }
  return ranks.flat();
}
