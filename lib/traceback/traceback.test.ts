import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ROOT } from '@/tests/support/paths';
import { editorAddress } from './editors';
import { exceptionsIn } from './exceptions-in';
import { besideTracebacks, tracebackText } from './traceback-text';

const PROJECT = '/tmp/my projects/天气服务/';
const KEY_ERROR = "KeyError: '上海' @ rates.py:5";
const NO_FILE = "FileNotFoundError: [Errno 2] No such file or directory: 'rates.json'";
const GROUP = [
  KEY_ERROR,
  'In the group: ZeroDivisionError: division by zero @ server.py:28',
  'Wrapped in: ExceptionGroup: unhandled errors in a TaskGroup (2 sub-exceptions) @ server.py:29',
];
const CHAINED = [
  'RuntimeError: the settings file could not be read, and this message is long enough to be wrapped by rich\nsecond line @ server.py:21',
  expect.stringMatching(/^Caused by: \S*JSONDecodeError: .* column 2 \(char 1\) @ server.py:19$/),
];
const WRAPPER = expect.stringMatching(/^Wrapped in: \S+Error: Error (?:executing|reading) [^@]+$/);

/** What real servers wrote to stderr. */
const captured = (name: string) =>
  readFileSync(join(ROOT, 'tests', 'tracebacks', `${name}.txt`), 'utf8').split('\n');

const outline = (lines: string[]) =>
  exceptionsIn(lines).map(({ label, summary, frames }) => {
    const own = frames.find(({ isLibrary }) => !isLibrary);
    const place = own ? ` @ ${own.file.replace(PROJECT, '')}:${own.line}` : '';
    return `${label ? `${label}: ` : ''}${summary}${place}`;
  });

const CAPTURES = {
  'mcp-1-rich-resource': ["KeyError: '杭州' @ rates.py:5", WRAPPER],
  'mcp-2-price': [KEY_ERROR, WRAPPER],
  'mcp-2-chained': [...CHAINED, WRAPPER],
  'mcp-2-group': [...GROUP, WRAPPER],
  'mcp-2-rich-price': [KEY_ERROR, WRAPPER],
  'mcp-2-rich-group': [...GROUP, WRAPPER],
  'fastmcp-price': [KEY_ERROR],
  'fastmcp-hidden': [NO_FILE],
  'fastmcp-chained': CHAINED,
  'fastmcp-group': GROUP,
  'fastmcp-gbk-group': GROUP,
  'rich-windows': [
    'ValueError: 找不到城市，请检查输入的名称是否正确，然后重新查询 @ C:\\Users\\小明\\My Projects\\我的天气查询服务器项目\\天气服务\\server.py:2',
  ],
  'tsx-cause': [
    'Error: 库存 could not be read\nsecond line @ stock.ts:5',
    "Caused by: Error: ENOENT: no such file or directory, open 'missing.json' @ stock.ts:4",
  ],
  'node-crash': [
    'RangeError: too far @ crash.mjs:3',
    "Logged earlier: TypeError: Cannot read properties of undefined (reading 'rate') @ crash.mjs:1",
  ],
};

test.each(Object.entries(CAPTURES))('%s, also in colour, with CRLF and in JSON', (name, wanted) => {
  const lines = captured(name);
  expect(outline(lines)).toEqual(wanted);
  expect(outline(lines.map((line) => `\x1b[31m${line}\x1b[0m\r`))).toEqual(wanted);
  expect(outline([JSON.stringify({ err: { stack: lines.join('\n') } })])).toEqual(wanted);
});

test('the text has the exception, the own lines and a count of the rest', () => {
  const lines = [...captured('mcp-2-price'), 'INFO cleaned up'];
  const exceptions = exceptionsIn(lines);
  expect(tracebackText(exceptions).slice(0, 6)).toEqual([
    "KeyError: '上海'",
    `  ${PROJECT}rates.py:5 in rate_of`,
    '    return RATES[city]',
    `  ${PROJECT}server.py:14 in price`,
    '    return rate_of(city) * 2',
    '  (5 library frames)',
  ]);
  expect(besideTracebacks(lines, exceptions)).toEqual([lines[0], 'INFO cleaned up']);
});

test("a library's frame does not stand in for the user's hidden frame", () => {
  const lines = captured('fastmcp-hidden');
  const textOf = (output) => tracebackText(exceptionsIn(output));
  expect(textOf(lines)).toEqual([NO_FILE, expect.stringContaining('RICH_TRACEBACKS=false')]);
  expect(textOf(lines.map((line) => line.replace('stmcp/', 'stapi/')))).toEqual([
    NO_FILE,
    expect.stringContaining('The server hid'),
  ]);
  expect(textOf(lines.filter((line) => !line.includes('hidden')))[1]).toContain('pathlib.py:1044');
  expect(textOf(captured('fastmcp-price')).join()).not.toContain('hid the middle');
});

test.each([
  [['ERROR: no such city', 'KeyError: city']],
  [['Stack (most recent call last):', '  File "/a/b.py", line 3, in f', '    log()', 'note: done']],
  [['meeting', '    at 10:30']],
])('%j holds no exception', (lines) => {
  expect(exceptionsIn(lines)).toEqual([]);
});

test('any path and line are read back from Python and from Node', () => {
  const folder = fc.constantFrom(
    'My Projects',
    '小明',
    'Program Files (x86)',
    'lib',
    '100%',
    'a#b',
  );
  const folders = fc.array(folder, { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(folders, fc.boolean(), fc.integer({ min: 1 }), (names, isWindows, line) => {
      const file = [isWindows ? 'C:' : '', ...names, 'server.js'].join(isWindows ? '\\' : '/');
      const url = `file:///${isWindows ? 'C:/' : ''}${names.map(encodeURIComponent).join('/')}/server.js`;
      for (const lines of [
        ['Traceback (most recent call last):', `  File "${file}", line ${line}, in f`, 'E: no'],
        ['Error: no', `    at Object.f [as g] (${file}:${line}:7)`],
        ['Error: no', `    at ${file}:${line}:7`],
        ['Error: no', `    at async ${url}:${line}:7`],
      ])
        expect(exceptionsIn(lines)[0].frames).toMatchObject([{ file, line, isLibrary: false }]);
    }),
  );
});

test('any mix of lines is read without an error', () => {
  const known = Object.keys(CAPTURES).flatMap(captured);
  const line = fc.oneof({ arbitrary: fc.constantFrom(...known), weight: 9 }, fc.string());
  const stretch = fc.nat(known.length).map((start) => known.slice(start, start + 25));
  fc.assert(
    fc.property(fc.array(fc.oneof(line, stretch)), (parts) => {
      expect(() => tracebackText(exceptionsIn(parts.flat()))).not.toThrow();
    }),
  );
});

test.each([
  ['VS Code', 'C:\\我\\a b#.py', 'vscode://file/C:/%E6%88%91/a%20b%23.py:3:1'],
  ['Cursor', '/a/b?.ts', 'cursor://file/a/b%3F.ts:3:1'],
  ['PyCharm', '/a/b&c.py', 'pycharm://open?file=%2Fa%2Fb%26c.py&line=3'],
  ['VS Code', '\\\\host\\share\\a.py', undefined],
  ['VS Code', '/a/b.code-workspace', undefined],
  ['VS Code', 'server.py', undefined],
  ['VS Code', '/a/\ud800.py', undefined],
] as const)('%s opens %j at %s', (editor, file, address) => {
  expect(editorAddress(editor, { file, line: 3, isLibrary: false })).toBe(address);
});
