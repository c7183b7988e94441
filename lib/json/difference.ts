import { structuredPatch } from 'diff';
import { stringifyJson } from './text';
import type { Json } from './value';

const MAX_COMPARED_LENGTH = 2_000_000;
const MAX_CHANGED_LINES = 2000;

/** The lines that differ, with some context, each marked `+`, `-` or ` `. Undefined if there are too many. */
export function diffLines(before: Json, after: Json): string[] | undefined {
  const [old, current] = [asLines(before), asLines(after)];
  if (old === current) return [];
  if (old.length + current.length > MAX_COMPARED_LENGTH) return undefined;
  const patch = structuredPatch('', '', old, current, '', '', {
    context: 3,
    maxEditLength: MAX_CHANGED_LINES,
  });
  return patch?.hunks.flatMap(({ lines }, index) => (index === 0 ? lines : [' …', ...lines]));
}

/** Breaks the line after each `\n` escape, so that multi-line strings are diffed by line too. */
function asLines(value: Json): string {
  return `${stringifyJson(value, 2).replace(/\\./g, (escape) => (escape === '\\n' ? '\\n\n' : escape))}\n`;
}
