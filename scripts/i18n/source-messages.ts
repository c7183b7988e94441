import { readdirSync, readFileSync } from 'node:fs';
import { sep } from 'node:path';
import ts from 'typescript';
import { idOf, keyOf } from '@/lib/i18n/template';
import { isUntaggedText, literalsIn } from './untagged-text';

const FOLDERS = ['app', 'components', 'lib', 'proxy'];
const SHOWN_AT_ONCE = ['t', 'tAs', 'rich'];

export interface SourceMessage {
  id: string;
  context: string | undefined;
  /** `recorded` for `msg`, `count` for `formatCount`, and `shown` for the tags that translate at once. */
  uses: Set<'recorded' | 'count' | 'shown'>;
  files: Set<string>;
  /** The code of each placeholder, where the message is first used. */
  placeholders: string[];
}

/** The messages of source files, and what keeps a text in them from being translated. */
export class SourceMessages {
  /** By `keyOf`, in the order of their first use. */
  readonly messages = new Map<string, SourceMessage>();
  readonly faults: string[] = [];

  read(path: string, code: string): this {
    const visit = (node: ts.Node): void => {
      if (ts.isTaggedTemplateExpression(node)) this.readTagged(node);
      else if (ts.isCallExpression(node) && node.expression.getText() === 'formatCount')
        this.readCount(node);
      else if (isUntaggedText(node)) this.refuse(node, 'Tag this text with t, msg or english.');
      node.forEachChild(visit);
    };
    visit(ts.createSourceFile(path, code, ts.ScriptTarget.Latest, true));
    return this;
  }

  private readTagged(node: ts.TaggedTemplateExpression): void {
    const { tag, template } = node;
    const name = (ts.isCallExpression(tag) ? tag.expression : tag).getText();
    if (name !== 'msg' && !SHOWN_AT_ONCE.includes(name)) return;
    const literals = literalsIn(template) ?? [];
    const spans = ts.isTemplateExpression(template) ? template.templateSpans : [];
    const context = ts.isCallExpression(tag) ? literalsIn(tag.arguments[0])?.[0] : undefined;
    const id = idOf(literals);
    if (!/\p{L}/u.test(literals.join(''))) this.refuse(node, 'A message needs a word.');
    else if (literals.some((literal) => /\{\d+\}/.test(literal)))
      this.refuse(node, 'Pass a number in braces as a value, since it looks like a placeholder.');
    else if (name === 'msg' && literals.slice(1, -1).includes(''))
      this.refuse(node, 'Two values touch, so localize cannot tell them apart.');
    else if (name === 'msg' && id !== id.trim())
      this.refuse(node, 'Put the space outside the message.');
    else if (name !== 'msg' && !ts.findAncestor(node, ts.isFunctionLike))
      this.refuse(node, 'This runs before a language is chosen. Use msg, and localize it later.');
    const placeholders = spans.map(({ expression }) => expression.getText().replace(/\s+/g, ' '));
    this.add(node, name === 'msg' ? 'recorded' : 'shown', { id, context, placeholders });
  }

  private readCount(node: ts.CallExpression): void {
    const [noun, more] = literalsIn(node.arguments[1]) ?? [];
    if (noun === undefined || more !== undefined) this.refuse(node, 'Write the noun in the call.');
    else
      for (const id of [`{0} ${noun}`, `{0} ${noun}s`])
        this.add(node, 'count', { id, context: undefined, placeholders: [] });
  }

  private add(
    node: ts.Node,
    use: 'recorded' | 'count' | 'shown',
    found: Omit<SourceMessage, 'uses' | 'files'>,
  ): void {
    const key = keyOf(found.id, found.context);
    const message = this.messages.get(key) ?? { ...found, uses: new Set(), files: new Set() };
    message.uses.add(use);
    message.files.add(node.getSourceFile().fileName);
    this.messages.set(key, message);
  }

  private refuse(node: ts.Node, advice: string): void {
    const file = node.getSourceFile();
    const { line } = file.getLineAndCharacterOfPosition(node.getStart());
    const text = node.getText().replace(/\s+/g, ' ').slice(0, 80);
    this.faults.push(`${file.fileName}:${line + 1}: ${text}: ${advice}`);
  }
}

export function readSource(folders = FOLDERS): SourceMessages {
  const source = new SourceMessages();
  const paths = folders
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${name}`),
    )
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => /(?<!\.test)\.tsx?$/.test(path));
  for (const path of paths.sort()) source.read(path, readFileSync(path, 'utf8'));
  return source;
}
