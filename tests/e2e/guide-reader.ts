// Does what a guide in docs/guides says, block by block, and compares the output that it shows.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@playwright/test';
import { splitCommandLine } from '@/lib/target/command-line';
import { runCli, type CliOptions } from '../support/cli';
import { codeBlocksIn, commandsIn, readPage } from '../support/markdown';
import { ROOT, scratchFolder, type Defer } from '../support/paths';

/** The reader's folder, as the guides write it. */
const FOLDER = '/home/me/shop';
/** The folder already has what these would install, and the scripted model needs no key. */
const SET_UP = [
  'python3 -m venv .venv',
  '.venv/bin/pip install fastmcp',
  'npm install @modelcontextprotocol/sdk zod',
  'export DEEPSEEK_API_KEY=sk-…',
];
const INSTALLED = ['@modelcontextprotocol', 'zod'];

interface Reader {
  defer: Defer;
  /** Starts a command that opens the page. */
  inspect: (args: string[], options: CliOptions & { watch: true }) => Promise<unknown>;
  venv?: string;
  /** These replace a command's `--model NAME`. */
  modelFlags?: string[];
  /** By a text in the guide's files, such as an outside address: what takes its place. */
  standIns?: Record<string, string>;
  /** By a section's heading: what its prose tells the reader to do, after its blocks. */
  after?: Record<string, (place: { cwd: string; home: string }) => Promise<unknown>>;
}

export async function followGuide(name: string, reader: Reader) {
  const { defer, after = {} } = reader;
  const place = { cwd: readersFolder(reader), home: scratchFolder(defer) };
  const [opening, ...sections] = readPage(`docs/guides/${name}.md`).split(/^## /m);
  const headingOf = (section: string) => section.split('\n')[0];

  // The opening command comes before its files exist, so it is run where the guide repeats it.
  expect(sections.join('')).toContain(codeBlocksIn(opening)[0].code);
  expect(sections.map(headingOf)).toEqual(expect.arrayContaining(Object.keys(after)));
  for (const section of sections)
    await test.step(headingOf(section), async () => {
      await followBlocks(codeBlocksIn(section), place, reader);
      await after[headingOf(section)]?.(place);
    });
}

function readersFolder({ defer, venv }: Reader) {
  const folder = scratchFolder(defer);
  const link = (target: string, path: string) =>
    symlinkSync(target, join(folder, path), 'junction');
  writeFileSync(join(folder, 'package.json'), '{}');
  mkdirSync(join(folder, 'node_modules'));
  link(ROOT, 'node_modules/mcp-inspect');
  for (const name of INSTALLED) link(join(ROOT, 'node_modules', name), `node_modules/${name}`);
  if (venv) link(venv, '.venv');
  return folder;
}

async function followBlocks(blocks, place, reader: Reader) {
  for (const [index, { language, file, code }] of blocks.entries()) {
    if (file) save(join(place.cwd, file), language, adapted(code, place.cwd, reader));
    if (language === 'yaml')
      for (const [command] of code.matchAll(/(?<=run: )npx .*/g)) await run(command, place, reader);
    else if (language === 'sh') {
      const shown = blocks[index + 1]?.language === 'text' ? blocks[index + 1] : undefined;
      for (const command of commandsIn(code)) await run(command, place, reader, shown);
    } else if (!file)
      expect([blocks[index - 1]?.language, language], 'a block that is not run').toEqual([
        'sh',
        'text',
      ]);
  }
}

/** Makes the changes that the guides ask for in prose: the reader's own folder, and Python's path on Windows. */
function adapted(code: string, folder: string, { standIns }: Reader) {
  const changes = {
    [FOLDER]: folder.replaceAll('\\', '/'),
    ...(process.platform === 'win32' && { 'bin/python': 'Scripts/python.exe' }),
    ...standIns,
  };
  return Object.entries(changes).reduce((text, [from, to]) => text.replaceAll(from, to), code);
}

function save(path: string, language: string, code: string) {
  mkdirSync(dirname(path), { recursive: true });
  if (language !== 'diff') return writeFileSync(path, code);
  const without = (mark: string) =>
    code
      .split('\n')
      .filter((line) => !line.startsWith(mark))
      .map((line) => line.slice(1))
      .join('\n');
  const [text, before, edited] = [readFileSync(path, 'utf8'), without('+'), without('-')];
  expect(text).toContain(before);
  writeFileSync(
    path,
    text.replace(before, () => edited),
  );
}

async function run(command: string, place, reader: Reader, shown = { code: '', exitCode: 0 }) {
  if (SET_UP.includes(command)) return;
  const [npx, program, ...args] = splitCommandLine(command);
  expect([npx, program]).toEqual(['npx', 'mcp-inspect']);
  if (args.includes('--model')) args.splice(args.indexOf('--model'), 2, ...reader.modelFlags);
  const options = { ...place, env: { FASTMCP_CHECK_FOR_UPDATES: 'off' } };
  const opensPage = !/^[a-z]+$/.test(args[0] ?? '');
  if (opensPage) return reader.inspect(args, { ...options, watch: true });

  const { code, stdout, stderr } = await runCli(args, reader.defer, options);
  const output = `${stdout}\n${stderr}`.replaceAll(place.cwd, FOLDER).replaceAll('shop\\', 'shop/');
  const printed = output.split(/\r?\n/).map(comparable);
  const isPrinted = (line: string) =>
    printed.some((one) => (line.endsWith('…') ? one.startsWith(line.slice(0, -1)) : one === line));
  const missing = shown.code.split('\n').filter((line) => !isPrinted(comparable(line)));
  expect
    .soft({ code, missing }, `${command} printed:\n${output}`)
    .toEqual({ code: shown.exitCode, missing: [] });
}

/** Leaves out what differs between runs: times, sizes, a run's number, and the padding of columns. */
function comparable(line: string) {
  return line
    .replace(/\d\d:\d\d:\d\d\.\d+|[\d.]+ (?:ms|s|B|kB)\b|conversation \d+/g, '#')
    .replace(/\s+/g, ' ')
    .trim();
}
