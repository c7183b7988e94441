import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { codeBlocksIn, commandsIn, readPage, withoutCodeBlocks } from './support/markdown';
import { ROOT } from './support/paths';

const pagesIn = (folder: string) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => posix.join(folder, name));
const MANUAL = ['docs', 'docs/guides'].flatMap(pagesIn);
const PAGES = [...MANUAL, ...['.', 'examples/smoke-checks'].flatMap(pagesIn)];
const READMES = ['README.md', 'README.zh-CN.md'];

/** The relative links of a page, each with its path from the project's root. */
function linksOf(page: string) {
  const prose = withoutCodeBlocks(readPage(page)).replace(/`.*?`/g, '');
  return Array.from(prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g), ([, file, anchor]) => ({
    path: file ? posix.join(posix.dirname(page), file) : page,
    anchor,
  }));
}

/** As GitHub makes them from the headings. */
const anchorsOf = (page: string) =>
  Array.from(withoutCodeBlocks(readPage(page)).matchAll(/^#+ (.+)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

test.each(PAGES)('each link of %s leads to a file and a heading', (page) => {
  const broken = linksOf(page).filter(
    ({ path, anchor }) =>
      !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test.each(READMES)('%s links to every page of the manual', (readme) => {
  const linked = linksOf(readme).map(({ path }) => path);
  expect(MANUAL.filter((page) => !linked.includes(page))).toEqual([]);
});

test('the READMEs have the same commands, apart from the language, and the same figures', () => {
  const [english, chinese] = READMES.map(readPage).map((text) => ({
    commands: codeBlocksIn(text.replaceAll(' --lang zh', '')).map(({ code }) => commandsIn(code)),
    figures: figuresIn(text),
  }));
  expect(english.commands.flat()).toContain('npm run demo');
  expect(chinese).toEqual(english);
});

test("the README's figures are those of the performance page", () => {
  const figures = figuresIn(readPage('README.md'));
  expect(figures).not.toEqual([]);
  expect(figuresIn(readPage('docs/performance.md'))).toEqual(expect.arrayContaining(figures));
});

function figuresIn(text: string) {
  return text.match(/\d[\d.]* (?:ms|s|MB)\b/g);
}
