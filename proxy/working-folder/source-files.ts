import { dirname, resolve } from 'node:path';
import { statsOf } from '@/proxy/io/file-stats';
import { textOf } from '@/proxy/io/read-if-present';

const MAX_FILES = 40;
const MAX_BYTES = 500_000;

const SOURCE_FILE = /\.(?:py|[mc]?[jt]s)$/i;

const JAVASCRIPT_IMPORT = /\b(?:from|import|require)\s*\(?["'](\.\.?\/[^"']+)["']/g;
const PYTHON_IMPORT = /^[ \t]*(?:from|import)[ \t]+\.?([\w.]+)/gm;

/** The text of these scripts and of the project's files that they import, by path. */
export function sourceFiles(scripts: string[]): Map<string, string> {
  const texts = new Map<string, string>();
  const queue = new Set(scripts);
  for (const path of queue) {
    if (texts.size >= MAX_FILES) break;
    if (!isSmallSource(path)) continue;
    const text = textOf(path);
    texts.set(path, text);
    for (const name of importsIn(path, text)) queue.add(resolve(dirname(path), name));
  }
  return texts;
}

/** Every file that each import could mean. */
function importsIn(path: string, text: string): string[] {
  if (/\.py$/i.test(path))
    return Array.from(text.matchAll(PYTHON_IMPORT), ([, name = '']) =>
      name.replaceAll('.', '/').replace(/^\//, '../'),
    ).flatMap((name) => [`${name}.py`, `${name}/__init__.py`]);
  return Array.from(text.matchAll(JAVASCRIPT_IMPORT), ([, name = '']) => name).flatMap((name) => [
    name,
    name.replace(/js$/, 'ts'),
    ...['.js', '.ts', '/index.js', '/index.ts'].map((end) => name + end),
  ]);
}

function isSmallSource(path: string): boolean {
  const stats = SOURCE_FILE.test(path) ? statsOf(path) : undefined;
  return stats !== undefined && stats.isFile() && stats.size <= MAX_BYTES;
}
