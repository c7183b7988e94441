import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { defer } from '@/tests/support/connect';
import { scratchFolder } from '@/tests/support/paths';
import { parseUiArguments } from './ui-arguments';

const parse = (line: string) => parseUiArguments(line.split(' '));

test.each([
  [
    '--port 1 s.ts --no-open',
    { port: 1, open: false, spec: { target: { kind: 'file', path: 's.ts', args: [] } } },
  ],
  [
    '-e A=1 s.py:app -e B=2 -- --port 9',
    {
      port: undefined,
      spec: { env: { A: '1', B: '2' }, target: { object: 'app', args: ['--port', '9'] } },
    },
  ],
  [
    '--port 0 node build/index.js --port 9 -- x',
    {
      port: 0,
      spec: { target: { command: 'node', args: ['build/index.js', '--port', '9', '--', 'x'] } },
    },
  ],
  [
    '--timeout 5 -- uv run main.py --help',
    { spec: { timeoutMs: 5, target: { command: 'uv', args: ['run', 'main.py', '--help'] } } },
  ],
  ['~/s.ts --cwd ~', { spec: { cwd: homedir(), target: { path: join(homedir(), 's.ts') } } }],
  ['s.ts --stderr-encoding cp936', { spec: { stderrEncoding: 'gbk' } }],
  ['s.ts --no-watch', { spec: { watch: false } }],
  ['s.ts', { spec: { watch: undefined } }],
  ['--watch a/** --watch b go run .', { spec: { watch: ['a/**', 'b'] } }],
  ['-- ping -c', { spec: { target: { command: 'ping', args: ['-c'] } } }],
  [
    'localhost:1/mcp --header A:1 --transport sse',
    { spec: { headers: { A: '1' }, transport: 'sse' } },
  ],
  ['s.ts --cwd sub', { spec: { cwd: resolve('sub'), target: { path: resolve('s.ts') } } }],
])('%s', async (line, expected) => {
  expect(await parse(line)).toMatchObject(expected);
});

test.each([
  ['--timeout 5 ping s.ts', 'Write the command first'],
  ['lsit s.ts', 'Did you mean list?'],
  ['--demo s.ts', 'not both'],
  ['s.ts --transport http', "needs the server's URL"],
  ['localhost:1 -e A=1', 'the target is a URL'],
  ['s.ts --stderr-encoding chinese-ish', 'Name one such as gbk'],
  ['s.ts --stderr-encoding utf-16le', 'cannot be read'],
  ['--timeout 5', 'need a target'],
  ['run.jsonl -e A=1', 'is a trace'],
  ['missing.json --server a', 'Cannot read missing.json'],
])('%s is refused', async (line, message) => {
  await expect(parse(line)).rejects.toThrow(message);
});

async function withEnvFile(content: string | Buffer, ...more: string[]) {
  const file = join(scratchFolder(defer), '.env');
  writeFileSync(file, content);
  return (await parseUiArguments(['s.ts', ...more, '--env-file', file])).spec?.env;
}

test('an env file as people save it, with -e winning', async () => {
  const saved = '\uFEFF# keys\r\n\r\nexport A="x y"\r\nB = 你好 # note\r\n  \r\nC=1\r\nD=\r\nE=5';
  expect(await withEnvFile(saved, '-e', 'C=2')).toEqual({
    A: 'x y',
    B: '你好',
    C: '2',
    D: '',
    E: '5',
  });
});

test("an env file may be in UTF-16, as Windows PowerShell's > writes it", async () => {
  expect(await withEnvFile(Buffer.from('\uFEFFA=你好\r\n', 'utf16le'))).toEqual({ A: '你好' });
});

test('an env file in GBK, or past the limit, is refused by name', async () => {
  await expect(withEnvFile(Buffer.from('413dc4e3', 'hex'))).rejects.toThrow('Save it as UTF-8');
  await expect(withEnvFile(Buffer.alloc(11 << 20))).rejects.toThrow('limit of 10 MiB');
});
