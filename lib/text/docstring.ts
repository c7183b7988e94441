/** Removes a Python docstring's indentation, which Markdown would read as a code block. */
export function cleanDocstring(text: string): string {
  const [first = '', ...rest] = text.split(/\r?\n/);
  const margin = rest.reduce(
    (least, line) => (line.trim() === '' ? least : Math.min(least, line.search(/\S/))),
    Infinity,
  );
  return [first, ...rest.map((line) => line.slice(margin))].join('\n').trim();
}
