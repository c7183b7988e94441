import { rowStarts, rowText } from '@/lib/text/rows';
import { toPointer } from './pointer';
import { SentContainer, type Member, type SentValue } from './sent';
import { at, isObject, type JsonPath } from './value';

const INITIAL_ROWS = 500;
const MAX_MATCHES = 1000;
export const MAX_INLINE_STRING = 200;

export interface TreeNode {
  /** A JSON Pointer. A key that is repeated later has `~#` and its index added, to be unique. */
  pointer: string;
  key: string | number | undefined;
  value: SentValue;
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
export function canOpen(value: SentValue): boolean {
  if (typeof value === 'string') return value.length > MAX_INLINE_STRING || value.includes('\n');
  return childCount(value) > 0;
}

export function containerOf(value: SentValue): 'array' | 'object' | undefined {
  if (value instanceof SentContainer) return value.isArray ? 'array' : 'object';
  if (Array.isArray(value)) return 'array';
  return isObject(value) ? 'object' : undefined;
}

export function childCount(value: SentValue): number {
  if (value instanceof SentContainer) return value.size;
  if (Array.isArray(value)) return value.length;
  return isObject(value) ? Object.keys(value).length : 0;
}

/** Of a repeated key this gives the last member, as parsers do. */
export function memberAt(
  value: SentValue | undefined,
  step: string | number,
): SentValue | undefined {
  if (!(value instanceof SentContainer)) return at(value, step);
  const key = value.isArray ? Number(step) : String(step);
  return value.members().findLast(([other]) => other === key)?.[1];
}

function rootNode(value: SentValue): TreeNode {
  return { pointer: '', key: undefined, value, parent: undefined, depth: 0, isLast: true };
}

function membersOf(value: SentValue): Member[] {
  if (value instanceof SentContainer) return value.members();
  if (Array.isArray(value)) return [...value.entries()];
  return isObject(value) ? Object.entries(value) : [];
}

/** Returns a function that gives the pointer's step for the member at an index. */
function stepsOf(members: Member[]): (index: number) => string {
  let lastIndexes: Map<Member[0], number> | undefined;
  return (index) => {
    const [key = index] = members[index] ?? [];
    if (typeof key === 'number') return `/${key}`;
    lastIndexes ??= new Map(members.map(([other], position) => [other, position]));
    return toPointer([key]) + (lastIndexes.get(key) === index ? '' : `~#${index}`);
  };
}

function childrenOf(parent: TreeNode): TreeNode[] {
  const members = membersOf(parent.value);
  const stepAt = stepsOf(members);
  return members.map(([key, value], index) => ({
    pointer: parent.pointer + stepAt(index),
    key,
    value,
    parent,
    depth: parent.depth + 1,
    isLast: index === members.length - 1,
  }));
}

/** Whether a later member of the same object has this node's key. */
export function isOverridden({ pointer }: TreeNode): boolean {
  return /~#\d+$/.test(pointer);
}

export function standardPointer({ pointer }: TreeNode): string {
  return pointer.replace(/~#\d+/g, '');
}

/** The pointers of the nodes that start expanded: breadth first, up to about `INITIAL_ROWS` rows. */
export function initiallyOpen(value: SentValue): Set<string> {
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

export function treeRows(value: SentValue, isOpen: (pointer: string) => boolean): TreeRow[] {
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

/** The pointers of the first keys and values that contain the text, ignoring case. */
export function searchTree(root: SentValue, text: string): string[] {
  const wanted = text.toLowerCase();
  const has = (part: unknown): boolean => String(part).toLowerCase().includes(wanted);
  const matches: string[] = [];
  // A pointer is built only for a match, since a value may have millions of nodes.
  const visit = (parent: SentValue, pointer: () => string): void => {
    if (parent instanceof SentContainer && !parent.mayContain(wanted)) return;
    const members = membersOf(parent);
    const stepAt = stepsOf(members);
    for (const [index, [key, value]] of members.entries()) {
      if (matches.length >= MAX_MATCHES) return;
      const isContainer = containerOf(value) !== undefined;
      if ((typeof key === 'string' && has(key)) || (!isContainer && has(value)))
        matches.push(pointer() + stepAt(index));
      if (isContainer) visit(value, () => pointer() + stepAt(index));
    }
  };
  if (wanted === '') return [];
  if (!containerOf(root)) return has(root) ? [''] : [];
  visit(root, () => '');
  return matches;
}

/** The pointers of the nodes that must be expanded for the node at `pointer` to be visible. */
export function ancestorPointers(pointer: string): string[] {
  return Array.from(pointer.matchAll(/\//g), ({ index }) => pointer.slice(0, index));
}

/** The longest prefix of `path` that exists in `root`. */
export function existingPrefix(path: JsonPath, root: SentValue): JsonPath {
  let value: SentValue | undefined = root;
  const missing = path.findIndex((step) => (value = memberAt(value, step)) === undefined);
  return missing < 0 ? path : path.slice(0, missing);
}
