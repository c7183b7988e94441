import { rowStarts, rowText } from '@/lib/text/rows';
import { toPointer } from './pointer';
import { at, isObject, type Json, type JsonPath } from './value';

const INITIAL_ROWS = 500;
const MAX_MATCHES = 1000;
export const MAX_INLINE_STRING = 200;

export interface TreeNode {
  pointer: string;
  key: string | number | undefined;
  value: Json;
  parent: TreeNode | undefined;
  depth: number;
  isLast: boolean;
}

export type TreeRow =
  | { part: 'head'; node: TreeNode; open: boolean }
  | { part: 'tail'; node: TreeNode }
  /** One line of an opened string. */
  | { part: 'line'; node: TreeNode; text: string };

/** True for non-empty containers, and for strings that do not fit in one row. */
export function canOpen(value: Json): boolean {
  if (typeof value === 'string') return value.length > MAX_INLINE_STRING || value.includes('\n');
  return childCount(value) > 0;
}

export function childCount(value: Json): number {
  if (Array.isArray(value)) return value.length;
  return isObject(value) ? Object.keys(value).length : 0;
}

function rootNode(value: Json): TreeNode {
  return { pointer: '', key: undefined, value, parent: undefined, depth: 0, isLast: true };
}

function entriesOf(value: Json): [string | number, Json][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isObject(value) ? Object.entries(value) : [];
}

function childrenOf(parent: TreeNode): TreeNode[] {
  return entriesOf(parent.value).map(([key, value], index, all) => ({
    pointer: parent.pointer + toPointer([key]),
    key,
    value,
    parent,
    depth: parent.depth + 1,
    isLast: index === all.length - 1,
  }));
}

/** The pointers of the nodes that start expanded: breadth first, up to about `INITIAL_ROWS` rows. */
export function initiallyOpen(value: Json): Set<string> {
  const open = new Set(['']);
  const queue = childCount(value) <= INITIAL_ROWS ? childrenOf(rootNode(value)) : [];
  for (const node of queue) {
    const count = childCount(node.value);
    if (count === 0 || queue.length + count > INITIAL_ROWS) continue;
    open.add(node.pointer);
    queue.push(...childrenOf(node));
  }
  return open;
}

export function treeRows(value: Json, isOpen: (pointer: string) => boolean): TreeRow[] {
  const rows: TreeRow[] = [];
  const visit = (node: TreeNode): void => {
    const open = isOpen(node.pointer) && canOpen(node.value);
    rows.push({ part: 'head', node, open });
    if (!open) return;
    if (typeof node.value === 'string') {
      const starts = rowStarts(node.value);
      for (const line of starts.keys())
        rows.push({ part: 'line', node, text: rowText(node.value, starts, line) });
    } else {
      childrenOf(node).forEach(visit);
      rows.push({ part: 'tail', node });
    }
  };
  visit(rootNode(value));
  return rows;
}

/** The paths of the first keys and values that contain the text, ignoring case. */
export function searchTree(root: Json, text: string): JsonPath[] {
  const wanted = text.toLowerCase();
  const matches: JsonPath[] = [];
  const path: (string | number)[] = [];
  const visit = (value: Json): void => {
    const key = path.at(-1);
    const own = Array.isArray(value) || isObject(value) ? '' : String(value);
    if (
      [own, typeof key === 'string' ? key : ''].some((part) => part.toLowerCase().includes(wanted))
    )
      matches.push([...path]);
    for (const [childKey, child] of entriesOf(value)) {
      if (matches.length >= MAX_MATCHES) return;
      path.push(childKey);
      visit(child);
      path.pop();
    }
  };
  if (wanted !== '') visit(root);
  return matches;
}

/** The pointers of the nodes that must be expanded for `path` to be visible. */
export function ancestorPointers(path: JsonPath): string[] {
  return path.map((_, length) => toPointer(path.slice(0, length)));
}

/** The longest prefix of `path` that exists in `root`. */
export function existingPrefix(path: JsonPath, root: Json): JsonPath {
  return at(root, ...path) === undefined ? existingPrefix(path.slice(0, -1), root) : path;
}
