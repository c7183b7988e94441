export interface Highlight {
  text: string;
  look: 'plain' | 'code' | 'strong' | 'link';
  /** Where a link leads. */
  href?: string;
}

/** Each pattern stops at its own delimiter, so that the time stays linear in the text's length. */
const MARKUP = new RegExp(
  [
    /(?<code>```[^`]*```|`[^`\n]+`)/,
    /(?<heading>^#{1,6} .*)/,
    /(?<![\w*/])\*\*(?<strong>[^\s*/][^*\n]*)(?<![\s/])\*\*(?![\w*/])/,
    /\[(?<label>[^[\]\n]+)\]\((?<target>https?:\/\/[^\s()]+)\)/,
    /(?<address>https?:\/\/[\w\-.~:/?#@!$&+,;=%]*[\w/=])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

/**
 * Splits a text into the parts that Markdown would style. Unlike a Markdown parser, it drops no
 * character: the parts join to give the text again.
 */
export function highlightsOf(text: string): Highlight[] {
  const parts: Highlight[] = [];
  let end = 0;
  for (const match of text.matchAll(MARKUP)) {
    parts.push(plain(text.slice(end, match.index)), ...partsOf(match[0], match.groups));
    end = match.index + match[0].length;
  }
  return [...parts, plain(text.slice(end))].filter((part) => part.text !== '');
}

function partsOf(whole: string, groups: Partial<Record<string, string>> = {}): Highlight[] {
  const { code, strong, label, target, address } = groups;
  if (strong) return [plain('**'), { text: strong, look: 'strong' }, plain('**')];
  if (label)
    return [plain('['), { text: label, look: 'link', href: target }, plain(`](${target ?? ''})`)];
  if (address) return [{ text: whole, look: 'link', href: address }];
  return [{ text: whole, look: code ? 'code' : 'strong' }];
}

function plain(text: string): Highlight {
  return { text, look: 'plain' };
}
