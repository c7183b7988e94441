// What a server's process writes, what the system says of it, and its source.
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hintFor } from '@/proxy/diagnosis/exits';
import { OutputDecoder } from '@/proxy/process/output-decoder';
import { parseProcesses } from '@/proxy/process/windows/process-table';
import { relativeReads } from '@/proxy/working-folder/relative-reads';
import { runs } from '../support/arbitraries';
import { defer } from '../support/connect';
import { mutated } from '../support/mutated';
import { projectWith } from '../support/paths';

test("a damaged line in Windows' list of processes costs no other line its process", () => {
  const damaged = mutated(
    '4 812 133801632000000000\r\n',
    'ParentProcessId  ProcessId  \r\n8  32  \r\n',
  );
  fc.assert(
    fc.property(damaged, (text) => {
      const listed = parseProcesses(`1 2 116444736000010000\r\n${text}\r\n3 4\r\n`);
      expect(listed.at(0)).toEqual({ parentPid: 1, pid: 2, createdAt: 1 });
      expect(listed.at(-1)).toEqual({ parentPid: 3, pid: 4 });
      for (const { pid, parentPid, createdAt = 0 } of listed)
        expect([pid, parentPid, createdAt].every(Number.isFinite)).toBe(true);
    }),
    runs(150),
  );
});

test.each([undefined, 'gbk', 'big5', 'shift_jis'])(
  'any line of stderr in the encoding %s keeps its bytes, and does not garble the next',
  (encoding) => {
    const line = fc.oneof(fc.uint8Array(), mutated('\ufeff错误：文件').map(Buffer.from));
    fc.assert(
      fc.property(line, (bytes) => {
        const decoder = new OutputDecoder(encoding);
        const { raw, rawBase64 } = decoder.decode(Buffer.from(bytes));
        const kept = rawBase64 === undefined ? Buffer.from(raw) : Buffer.from(rawBase64, 'base64');
        expect(kept.equals(bytes)).toBe(true);
        expect(decoder.decode(Buffer.from('next'))).toEqual({ raw: 'next' });
      }),
      runs(100),
    );
  },
);

test("a failed start's damaged output gives a whole hint, or none", async () => {
  const files = { 'package.json': '{}', 'tsconfig.json': '{}', 's.js': '', 's.py': '' };
  const cwd = projectWith(files, defer);
  // No interpreter is asked about a command that is not known to be Python.
  const launch = { command: 'server', args: ['s.js', 's.py'], cwd, env: {} };
  const outputs = mutated(
    "file:///%E6%88%91/s.js:1\nSyntaxError: The requested module '@a/b' does not provide an export named 'c'",
    "Error: Cannot find package '@/lib' imported from file:///%E6%88%91/s.ts",
    "Error: Cannot find module './dist/a.js'\nRequire stack:\n- s.js",
    `Package subpath './a.js' is not defined by "exports" in ${join(cwd, 'package.json')}`,
    `File "s.py", line 1\n    from a.b import c\nModuleNotFoundError: No module named 'a.b'`,
    `File "s.py", line 1\nImportError: cannot import name 'a' from 'b' (s.py)`,
    `File "s.py", line 1\n    from ..a import b\nImportError: attempted relative import with no known parent package`,
  );
  await fc.assert(
    fc.asyncProperty(outputs, async (output) => {
      expect((await hintFor(launch, output.split('\n'))) ?? '').not.toContain('undefined');
    }),
    runs(300),
  );
});

test('a file that damaged source is said to read is named there, on a line that it has', () => {
  const sources = mutated(
    '# open("no.txt")\nFILE = "数据.csv"\nopen(FILE)\nload_dotenv(dotenv_path=r"a\\.env")',
    "import { config } from 'dotenv';\nconfig();\nreadFileSync(join(process.cwd(), `b.json`));",
  );
  fc.assert(
    fc.property(sources, (text) => {
      for (const { file, line } of relativeReads('server', text)) {
        expect(file === '.env' || text.includes(file)).toBe(true);
        expect(line).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length);
      }
    }),
    runs(150),
  );
});
