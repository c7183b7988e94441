import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './paths';

const FENCED = /^```(\w*)(.*)\n([^]*?)^```$/gm;

export const readPage = (path: string) =>
  readFileSync(join(ROOT, path), 'utf8').replaceAll('\r\n', '\n');

export const withoutCodeBlocks = (markdown: string) => markdown.replace(FENCED, '');

/** A fence may name the block's file, as in `python title="server.py"`, or an exit code, as in `text exit=6`. */
export function codeBlocksIn(markdown: string) {
  return Array.from(markdown.matchAll(FENCED), ([, language, attributes, code]) => ({
    language,
    code,
    file: /title="(.+?)"/.exec(attributes)?.[1],
    exitCode: Number(/exit=(\d+)/.exec(attributes)?.[1] ?? 0),
  }));
}

/** The lines of a shell block, without their comments. */
export const commandsIn = (code: string) =>
  code
    .split('\n')
    .map((line) => line.replace(/(^|\s+)#.*/, ''))
    .filter(Boolean);
