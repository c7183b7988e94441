/** A message's id is its English text with numbered placeholders, such as `Cannot read {0}.` */
export function idOf(literals: readonly string[]): string {
  return literals.reduce((id, literal, index) => `${id}{${index - 1}}${literal}`);
}

/** An id with its context, joined as gettext joins them. */
export function keyOf(id: string, context: string | undefined): string {
  return context ? `${context}\u0004${id}` : id;
}

export function literalsOf(id: string): string[] {
  return id.split(/\{\d+\}/);
}

/** The values that fill a template's placeholders to give `text`. Undefined if none do. */
export function valuesIn(text: string, literals: readonly string[]): string[] | undefined {
  const [first = '', last = ''] = [literals[0], literals.at(-1)];
  const end = text.length - last.length;
  if (end < first.length || !text.startsWith(first) || !text.endsWith(last)) return undefined;
  let rest = text.slice(first.length, end);
  const values = [];
  for (const literal of literals.slice(1, -1)) {
    const found = indexOutsideQuotes(rest, literal);
    if (found < 0) return undefined;
    values.push(rest.slice(0, found));
    rest = rest.slice(found + literal.length);
  }
  return [...values, rest];
}

/** A quoted name may contain the very words that follow it, as in `"out of stock" of the list`. */
function indexOutsideQuotes(text: string, literal: string): number {
  const first = text.indexOf(literal);
  const quoted = /^"(?:[^"\\]|\\.)*"/.exec(text)?.[0] ?? '';
  const after = first >= 0 && first < quoted.length ? text.indexOf(literal, quoted.length) : -1;
  return after < 0 ? first : after;
}
