import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { statsOf } from '@/proxy/io/file-stats';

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
    const text = SOURCE_FILE.test(path) ? textOf(path) : undefined;
    if (text === undefined) continue;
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

function textOf(path: string): string | undefined {
  const stats = statsOf(path);
  try {
    return stats?.isFile() && stats.size <= MAX_BYTES ? readFileSync(path, 'utf8') : undefined;
  } catch {
    // The server will report an unreadable file itself when it starts.
    return undefined;
  }
}
