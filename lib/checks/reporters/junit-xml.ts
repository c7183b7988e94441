import { plainText } from '@/lib/text/plain';

type Attributes = Record<string, string | number | undefined>;

export function junitDocument(counts: Attributes, suites: string[]): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', { name: 'mcp-inspect', ...counts }, suites)}`;
}

export function element(name: string, attributes: Attributes, children: string[]): string {
  const opening = `<${name}${written(attributes)}`;
  return children.length === 0
    ? `${opening}/>`
    : [`${opening}>`, ...children, `</${name}>`].join('\n');
}

export function textElement(name: string, attributes: Attributes, text: string): string {
  return `<${name}${written(attributes)}>${escaped(text)}</${name}>`;
}

function written(attributes: Attributes): string {
  return Object.entries(attributes)
    .map(([key, value = '']) => ` ${key}="${escaped(String(value)).replaceAll('\n', '&#10;')}"`)
    .join('');
}

/** XML cannot hold control characters, lone surrogates, U+FFFE or U+FFFF, even escaped. */
function escaped(text: string): string {
  const entities: Partial<Record<string, string>> = {
    '&': '&amp;',
    '<': '&lt;',
    '>': '&gt;',
    '"': '&quot;',
  };
  return plainText(text).replace(
    /[&<>"\p{Surrogate}\uFFFE\uFFFF]/gu,
    (found) => entities[found] ?? '\uFFFD',
  );
}

export function seconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}
