/** The YAML between the two `---` lines that open a SKILL.md, and the Markdown after them. */
export function splitFrontMatter(text: string): { yaml: string; body: string } | undefined {
  const opening = /^\uFEFF?---[ \t]*\r?\n/.exec(text);
  if (!opening) return undefined;
  const rest = text.slice(opening[0].length);
  const closing = /(?<=^|\n)---[ \t]*(?:\r?\n|$)/.exec(rest);
  if (!closing) return undefined;
  return {
    yaml: rest.slice(0, closing.index).replaceAll('\r\n', '\n'),
    body: rest.slice(closing.index + closing[0].length),
  };
}
