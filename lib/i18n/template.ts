import { withBlankQuotes } from './quotes';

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
  const first = literals[0] ?? '';
  const last = literals.at(-1) ?? '';
  const end = text.length - last.length;
  if (end < first.length || !text.startsWith(first) || !text.endsWith(last)) return undefined;
  if (!literals.every((literal) => text.includes(literal))) return undefined;
  const blanked = withBlankQuotes(text);
  const values = [];
  let [start, before] = [first.length, first];
  for (const literal of literals.slice(1, -1)) {
    const isQuotedByTemplate = before.split('"').length % 2 === 0;
    let found = text.indexOf(literal, start);
    while (found >= 0 && !isQuotedByTemplate && blanked[found] !== text[found])
      found = text.indexOf(literal, found + 1);
    if (found < 0 || found + literal.length > end) return undefined;
    values.push(text.slice(start, found));
    [start, before] = [found + literal.length, before + literal];
  }
  return [...values, text.slice(start, end)];
}
