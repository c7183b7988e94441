export interface LinkedFile {
  kind: 'script' | 'style sheet' | 'base';
  address: string;
}

const MAX_FILES = 100;
const MAX_TAG_LENGTH = 10_000;
/** A browser loads nothing that is written inside one of these. */
const INERT = 'script|style|textarea|title|template|noscript';
const ATTRIBUTE = /([^\s"'=/>]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+)))?/g;
const RUNNABLE = /^(?:|module|(?:text|application)\/(?:java|ecma)script)$/i;

/** The scripts and style sheets that a document's own tags load, and its base, in order. */
export function linkedFiles(html: string): LinkedFile[] {
  const files: LinkedFile[] = [];
  const opening = new RegExp(`<!--|<(${INERT}|link|base)(?=[\\s/>])`, 'gi');
  for (
    let found = opening.exec(html);
    found && files.length < MAX_FILES;
    found = opening.exec(html)
  ) {
    const name = found[1]?.toLowerCase();
    const tagEnd = html.indexOf(name ? '>' : '-->', opening.lastIndex);
    if (tagEnd < 0) break;
    const isShort = tagEnd - opening.lastIndex < MAX_TAG_LENGTH;
    const file = name && isShort && fileOf(name, html.slice(opening.lastIndex, tagEnd));
    if (file) files.push(file);
    opening.lastIndex = tagEnd;
    if (!name || name === 'link' || name === 'base') continue;
    const closing = new RegExp(`</${name}`, 'gi');
    closing.lastIndex = tagEnd;
    if (!closing.test(html)) break;
    opening.lastIndex = closing.lastIndex;
  }
  return files;
}

function fileOf(tag: string, attributeText: string): LinkedFile | undefined {
  const attributes = new Map<string, string>();
  for (const [, name = '', double, single, bare] of attributeText.matchAll(ATTRIBUTE))
    attributes.set(name.toLowerCase(), (double ?? single ?? bare ?? '').trim());
  const address = attributes.get(tag === 'script' ? 'src' : 'href')?.replaceAll('&amp;', '&');
  if (!address) return undefined;
  if (tag === 'base') return { kind: 'base', address };
  if (tag === 'link' && /\bstylesheet\b/i.test(attributes.get('rel') ?? ''))
    return { kind: 'style sheet', address };
  const runs = RUNNABLE.test(attributes.get('type') ?? '') && !attributes.has('nomodule');
  return tag === 'script' && runs ? { kind: 'script', address } : undefined;
}
