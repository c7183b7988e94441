import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { entryFromSpec } from '@/lib/target/saved-entry';
import { formFromSpec, specFromForm } from '@/lib/target/spec-form';
import { Config } from '@/proxy/configs/config-file';
import { OutputDecoder } from '@/proxy/process/output-decoder';
import { runCli } from '../support/cli';
import { connect, defer } from '../support/connect';
import { scratchFolder } from '../support/paths';

const GBK = Buffer.from('d5d2b2bbb5bdcec4bcfe', 'hex');
const FAILS = [
  process.execPath,
  '-e',
  `process.stderr.write(Buffer.from('${GBK.toString('hex')}0a', 'hex')); process.exitCode = 1`,
];

test('a garbled line and the failed start point to the setting, which then works', async () => {
  const before = await connect(FAILS);
  expect(before.state.diagnosis?.fix).toContain('--stderr-encoding');
  expect(before.trace.history.problems.ofRule('stderr-encoding')).toHaveLength(1);

  const after = await connect(FAILS, { stderrEncoding: 'gbk' });
  expect(after.state.diagnosis?.evidence).toEqual(['找不到文件']);
  expect(after.state.diagnosis?.fix).not.toContain('encoding');
  expect(after.trace.history.problems.ofRule('stderr-encoding')).toEqual([]);
  expect(after.events().find(({ kind }) => kind === 'stderr')).toMatchObject({
    raw: '找不到文件',
    rawBase64: GBK.toString('base64'),
    encoding: 'gbk',
  });
});

test('a tap records the text', async () => {
  const trace = join(scratchFolder(defer), 'tap.jsonl');
  const { stderr } = await runCli(
    ['tap', '--stderr-encoding', '936', '--trace', trace, '--', ...FAILS],
    defer,
  );
  expect(readFileSync(trace, 'utf8')).toContain('"evidence":["找不到文件"]');
  // The host gets the server's own bytes.
  expect(stderr).toBe(`${GBK}\n`);
});

test('the named encoding holds even for bytes that are valid UTF-8', () => {
  const decoder = new OutputDecoder('gbk');
  expect(decoder.decode(Buffer.from('c4bfc2bc', 'hex')).raw).toBe('目录');
  expect(decoder.decode(Buffer.from('plain'))).toEqual({ raw: 'plain' });
});

test('a wrong encoding is named, and a replacement character that was sent is no fault', () => {
  const adviceFor = (encoding, line) => {
    const decoder = new OutputDecoder(encoding);
    return decoder.withAdvice({ cause: '', evidence: [decoder.decode(line).raw], fix: '' }).fix;
  };
  expect(adviceFor('gbk', Buffer.from('好'))).toContain('it is not gbk');
  expect(adviceFor(undefined, Buffer.from('\uFFFD'))).toBe('');
});

test('the setting goes through the form, a saved server and a config', () => {
  const form = { ...formFromSpec({}), target: 'uv run main.py', stderrEncoding: ' GB2312 ' };
  const entry = entryFromSpec(specFromForm(form));
  const read = (server) =>
    new Config({ text: JSON.stringify({ mcpServers: { server } }) }).server('server', {}).spec;
  expect(formFromSpec(read(entry)).stderrEncoding).toBe('gbk');
  expect(() => read({ ...entry, stderrEncoding: 'ansi' })).toThrow('Must be an encoding');
});
