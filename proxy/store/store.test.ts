import { spawnSync } from 'node:child_process';
import fs, { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { readTraceLine } from '@/lib/trace/format';
import { stringifyJson } from '@/lib/json/text';
import { anyJson, nestedArrays, runs } from '@/tests/support/arbitraries';
import { mutated } from '@/tests/support/mutated';
import { connect, defer } from '@/tests/support/connect';
import { legacyHandler, serve } from '@/tests/support/http-servers';
import { projectWith, ROOT, scratchFolder } from '@/tests/support/paths';
import { ChecksFile } from '@/proxy/checks/checks-file';
import { pruneAutomaticTraces } from './automatic-traces';
import { Credentials } from './credentials';
import { exportTrace } from './export-trace';
import { LineFile } from './line-file';
import { SavedServers } from './saved-servers';
import { ServerChoices } from './server-choices';
import { loadToken } from './token';
import { Trace } from './trace';
import { TraceListing } from './trace-listing';

const released = (name: string) => join(ROOT, 'tests', 'formats', name);

describe('traces', () => {
  function open(change = (text: string) => text) {
    const path = join(scratchFolder(defer), 'trace.jsonl');
    writeFileSync(path, change(readFileSync(released('trace-v1.jsonl'), 'utf8')));
    const trace = new Trace(path);
    defer(() => trace.close());
    return trace;
  }
  const calls = (trace: Trace) =>
    trace.history
      .window('all', 0, Infinity)
      .rows.filter(({ method }) => method === 'tools/call')
      .map(({ name, status, event }) => [name, status, JSON.parse(String(trace.line(event))).kind]);

  test('a version 1 file opens whole', () => {
    const [, ...lines] = readFileSync(released('trace-v1.jsonl'), 'utf8').trim().split('\n');
    expect(lines.map(readTraceLine)).toEqual(
      lines.map((line) => ({ type: 'event', event: JSON.parse(line) })),
    );
    const trace = open();
    expect(calls(trace)).toEqual([
      ['go', 'ok', 'frame'],
      ['go', 'unanswered', 'frame'],
      ['add', 'ok', 'frame'],
      ['wait', 'cancelled', 'frame'],
      ['add', 'ok', 'frame'],
    ]);
    expect(trace.beginRun()).toBe(7);
  });

  const limitFileSize = (bytes: number | 'unlimited') =>
    spawnSync('prlimit', ['--pid', String(process.pid), `--fsize=${bytes}:`]).status === 0;

  test('what a full disk refused can be read meanwhile, and is written once there is room', ({
    skip,
  }) => {
    const path = join(scratchFolder(defer), 'lines');
    const lines = Array.from({ length: 3000 }, (_, index) => `${index} ${'好'.repeat(300)}`);
    const file = new LineFile(path, Infinity);
    // Outside the bundle, signal-exit makes this signal fatal. It may arrive after the test has ended.
    process.on('SIGXFSZ', () => {});
    defer(() => limitFileSize('unlimited'));
    skip(!limitFileSize(1_500_001), 'Skipped: this test needs prlimit.');
    for (const line of lines) {
      file.append(line);
      file.flush();
    }
    expect(file.fault).toMatchObject({ code: 'EFBIG' });
    expect(lines.map((_, position) => String(file.read(position)))).toEqual(lines);

    limitFileSize('unlimited');
    file.close();
    expect(file.fault).toBeUndefined();
    expect(readFileSync(path, 'utf8')).toBe(`${lines.join('\n')}\n`);
  });

  test.each([
    ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
    ['a BOM', (text: string) => `\uFEFF${text}`],
    ['blank lines', (text: string) => text.replaceAll('\n', '\n\n')],
    ['no last line feed', (text: string) => text.trim()],
    ['an unknown kind of event', (text: string) => `${text}{"seq":900,"run":1,"kind":"future"}\n`],
  ])('with %s it opens the same, and can be continued', (_, change) => {
    const trace = open(change);
    expect(calls(trace)).toEqual(calls(open()));
    expect(trace.damagedLines).toBe(0);
    const { position } = trace.append(9, { from: 'server', kind: 'stderr', raw: '好' });
    expect(JSON.parse(String(trace.line(position))).raw).toBe('好');
  });

  test('an event that comes after the close reaches no other file', async () => {
    const closed = open();
    closed.close();
    const next = open();
    closed.append(1, { from: 'server', kind: 'stderr', raw: 'too late' });
    await new Promise(setImmediate);
    expect(readFileSync(next.path, 'utf8')).not.toContain('too late');
  });

  test('no line makes the reader throw', () => {
    fc.assert(
      fc.property(
        fc.oneof(
          fc.string(),
          anyJson.map((value) => stringifyJson(value)),
        ),
        (line) => readTraceLine(line).type !== 'event',
      ),
    );
  });

  test('whatever is done to its events, a trace opens, shows its rows and is exported', () => {
    const path = join(scratchFolder(defer), 'trace.jsonl');
    const [header, ...lines] = readFileSync(released('trace-v1.jsonl'), 'utf8').trim().split('\n');
    const anyLine = fc.constantFrom(...lines);
    const key = fc.constantFrom(
      'seq',
      'time',
      'run',
      'from',
      'http',
      'request',
      'raw',
      'url',
      'status',
      'target',
    );
    const line = fc.oneof(
      anyLine,
      anyLine.chain((text) => mutated(text)),
      fc
        .tuple(anyLine, key, fc.oneof(anyJson, fc.integer({ min: -2, max: 60 })))
        .map(([text, name, value]) => stringifyJson({ ...JSON.parse(text), [name]: value })),
    );
    const last = '{"seq":900,"time":1,"run":1,"from":"server","kind":"stderr","raw":"the end"}';
    const choices = { filter: '', added: [], released: [] };
    return fc.assert(
      fc.asyncProperty(fc.array(line, { size: 'medium' }), async (events) => {
        writeFileSync(path, [header, ...events, last].join('\n'));
        const trace = new Trace(path, 'read');
        try {
          trace.read({});
          expect(trace.window('all', 0, Infinity).rows.at(-1)?.name).toBe('the end');
          const { pieces } = await exportTrace(trace, choices, { home: `${path}.home`, known: [] });
          expect([...pieces].join('')).toContain(last);
        } finally {
          trace.close();
        }
      }),
      runs(100),
    );
  });

  test('an automatic one that is corrupt is listed, says what is wrong, and is kept', async () => {
    const name = '20260101T000000Z-0-a.jsonl';
    const home = projectWith({ [`traces/${name}`]: '\0\0{' }, defer);
    const path = join(home, 'traces', name);
    expect(await new TraceListing(home).list()).toMatchObject([{ name, bytes: 3 }]);
    expect(() => new Trace(path, 'read').read({})).toThrow('is not an mcp-inspect trace');
    expect(readFileSync(path, 'utf8')).toBe('\0\0{');
  });

  test('pruning takes the oldest, but none that is live or that the user named', async () => {
    const home = scratchFolder(defer);
    const gone = spawnSync(process.execPath, ['--version']).pid;
    const names = [
      `1T000000Z-${process.pid}`,
      `2T000000Z-${gone}`,
      `3T000000Z-${gone}`,
      `4T000000Z-${gone}`,
    ].map((name) => `2026010${name}-a.jsonl`);
    mkdirSync(join(home, 'traces'));
    for (const name of [...names, 'mine.jsonl'])
      writeFileSync(join(home, 'traces', name), 'x'.repeat(10));
    writeFileSync(join(home, 'traces', `${names[0]}.lock`), String(process.pid));
    writeFileSync(join(home, 'traces', `${names[2]}.lock`), String(gone));
    await pruneAutomaticTraces(home, 30, { spared: join(home, 'traces', names[1]) });
    expect(readdirSync(join(home, 'traces')).sort()).toEqual([
      names[0],
      `${names[0]}.lock`,
      names[1],
      names[3],
      'mine.jsonl',
    ]);
  });
});

describe('saved servers', () => {
  function store(content?: string) {
    const home = scratchFolder(defer);
    const path = join(home, 'servers.json');
    if (content === undefined) copyFileSync(released('servers-v1.json'), path);
    else writeFileSync(path, content);
    return { saved: new SavedServers(home), text: () => readFileSync(path, 'utf8') };
  }
  const REMOTE = { target: { kind: 'url' as const, url: 'http://localhost:1/' } };

  test('a version 1 file opens whole', () => {
    expect(store().saved.list()).toEqual([
      {
        name: '天气',
        spec: {
          target: { kind: 'file', path: 'server.py', object: 'app', args: [] },
          cwd: '/',
          env: { KEY: 'abc' },
          cleanEnv: true,
          servesAt: 'http://127.0.0.1:8000/',
        },
      },
      {
        name: 'command',
        spec: {
          target: { kind: 'command', command: 'uv', args: ['run', 'main.py'] },
          cwd: '/',
          protocol: 'legacy',
        },
      },
      {
        name: 'remote',
        spec: {
          target: { kind: 'url', url: 'http://localhost:8000/sse' },
          transport: 'sse',
          headers: { 'X-Org': '4' },
          timeoutMs: 5000,
        },
      },
      { name: 'demo', spec: { target: { kind: 'demo' } } },
    ]);
  });

  test('a directory that starts with ~ is saved as the one that it means', () => {
    const { saved } = store('');
    saved.save('mine', { target: { kind: 'command', command: 'x', args: [] }, cwd: '~/app' });
    expect(saved.list()).toMatchObject([{ spec: { cwd: join(homedir(), 'app') } }]);
  });

  test('a save outlasts a moment in which Windows says that the file is in use', () => {
    const { saved } = store('');
    const rename = vi.spyOn(fs, 'renameSync').mockImplementationOnce(() => {
      throw Object.assign(new Error('in use'), { code: 'EPERM' });
    });
    defer(() => rename.mockRestore());
    saved.save('new', REMOTE);
    expect(rename).toHaveBeenCalledTimes(2);
    expect(saved.list()).toEqual([{ name: 'new', spec: REMOTE }]);
  });

  test('an entry that is saved under a new name keeps its place and its unknown keys', () => {
    const { saved, text } = store('{"mcpServers":{"a":{"demo":true,"note":"mine"},"b":{}}}');
    saved.save('c', REMOTE, 'a');
    expect(Object.entries(JSON.parse(text()).mcpServers)).toEqual([
      ['c', { url: REMOTE.target.url, note: 'mine' }],
      ['b', {}],
    ]);
  });

  test('a broken entry is named, and a save keeps it and any unknown key', () => {
    const { saved, text } = store('\uFEFF{"note":1.0,"mcpServers":{"bad":{"args":"x"}}}\r\n');
    saved.save('new', REMOTE);
    expect(saved.list()).toEqual([
      { name: 'bad', fault: expect.stringContaining('args') },
      { name: 'new', spec: REMOTE },
    ]);
    expect(text()).toContain('"note": 1.0');
    saved.forget('bad');
    expect(saved.list()).toHaveLength(1);
  });

  test.each([
    ['{"mcpServers":', 'is not valid JSON'],
    ['[]', 'has no "mcpServers"'],
    ['{"version":2}', 'Upgrade mcp-inspect'],
  ])('a file that holds %s is never overwritten', (content, message) => {
    const { saved, text } = store(content);
    expect(() => saved.save('new', REMOTE)).toThrow(message);
    expect(text()).toBe(content);
  });
});

test('a version 1 file of choices opens whole, and one choice leaves the other', () => {
  const home = scratchFolder(defer);
  copyFileSync(released('choices-v1.json'), join(home, 'choices.json'));
  const choices = new ServerChoices(home);
  const spec = { target: { kind: 'url', url: 'http://localhost:39107/mcp' } };
  expect(choices.recall(spec)).toEqual({ protocol: '2025-06-18', silenced: ['no-description'] });
  choices.remember(spec, { protocol: undefined });
  expect(choices.recall(spec)).toEqual({ silenced: ['no-description'] });
});

describe('a corrupt file is named, and never overwritten', () => {
  const spec = { target: { kind: 'url', url: 'http://localhost:1/mcp' } };
  const CORRUPTIONS = {
    'cut off': '{"version":1,"servers":{"a":"sk-secret',
    'filled with zeros': Buffer.alloc(33),
    'not UTF-8': Buffer.from([0xff, 0xfe, 0x7b]),
    'nested too deep': nestedArrays(600),
  };
  const WRITES = {
    'servers.json': (home: string) => new SavedServers(home).save('a', spec),
    'choices.json': (home: string) =>
      new ServerChoices(home).remember(spec, { protocol: 'legacy' }),
    'credentials.json': (home: string) => new Credentials(home, spec.target.url).update('i', {}),
    'checks.json': (home: string) =>
      new ChecksFile(join(home, 'checks.json')).edit({ check: { name: 'a', method: 'ping' } }),
  };

  function expectRefused(name: string, content: string | Buffer, write: (home: string) => unknown) {
    const home = scratchFolder(defer);
    const path = join(home, name);
    writeFileSync(path, content);
    expect(() => write(home)).toThrow(path);
    expect(() => write(home)).not.toThrow('sk-secret');
    expect([readdirSync(home), readFileSync(path)]).toEqual([[name], Buffer.from(content)]);
  }

  describe.each(Object.entries(WRITES))('%s', (name, write) => {
    test.each(Object.entries(CORRUPTIONS))('%s', (_, content) =>
      expectRefused(name, content, write),
    );
  });

  test.each(['filled with zeros', 'not UTF-8'])('a token that is %s', (corruption) => {
    vi.stubEnv('MCP_INSPECT_TOKEN', undefined);
    defer(() => vi.unstubAllEnvs());
    expectRefused('token', CORRUPTIONS[corruption], loadToken);
  });

  test('choices and credentials that cannot be read stop no connection', async () => {
    const home = projectWith({ 'choices.json': '{', 'credentials.json': '{' }, defer);
    const { origin } = await serve(legacyHandler(), defer);
    expect(new ServerChoices(home).recall(spec)).toEqual({});
    expect((await connect([`${origin}/mcp`], {}, home)).state.status).toBe('Connected');
  });
});
