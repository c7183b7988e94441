import ts from 'typescript';

/** These write only for programs: code to copy, the fixtures, and the official Inspector's output. */
const ENGLISH_FOLDERS = ['lib/copy/', 'proxy/playwright/', 'proxy/cli/official/'];
/** The attributes whose value a user reads or hears. */
const TEXT_ATTRIBUTE = /^(?:alt|aria-label|hint|label|placeholder|title)$/;
/** Elements whose text is code. */
const CODE_ELEMENT = /^(?:code|kbd|pre|samp)$/;
/** Three words with a capital first, or two with a full stop. `§` stands for a value. */
const SENTENCE = /^(?:[A-Z][a-z]*|§) \S+ .*[a-z]{2}|[a-z]{2} \S+[.?]$/s;

/** A string's or a template's fixed parts. Undefined for any other node. */
export function literalsIn(node: ts.Node | undefined): string[] | undefined {
  if (node && ts.isStringLiteralLike(node)) return [node.text];
  return node && ts.isTemplateExpression(node)
    ? [node.head.text, ...node.templateSpans.map(({ literal }) => literal.text)]
    : undefined;
}

/** Whether a node is plainly text for a user, and has no tag. Short phrases in plain strings are missed. */
export function isUntaggedText(node: ts.Node): boolean {
  const text = ts.isJsxText(node) ? node.text : literalsIn(node)?.join('§');
  if (text === undefined || !/[A-Za-z]{2}/.test(text.replace('mcp-inspect', ''))) return false;
  const { parent } = node;
  if (ENGLISH_FOLDERS.some((folder) => node.getSourceFile().fileName.startsWith(folder)))
    return false;
  if (ts.isJsxText(node))
    return !(ts.isJsxElement(parent) && CODE_ELEMENT.test(parent.openingElement.tagName.getText()));
  if (ts.isTaggedTemplateExpression(parent)) return false;
  const owner = ts.isJsxExpression(parent) ? parent.parent : parent;
  if (ts.isJsxAttribute(owner) && TEXT_ATTRIBUTE.test(owner.name.getText())) return true;
  return SENTENCE.test(text) && !ts.findAncestor(node, isClassName);
}

function isClassName(node: ts.Node): boolean {
  return ts.isJsxAttribute(node) && node.name.getText() === 'className';
}
