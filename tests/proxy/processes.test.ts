import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { connect, defer, faulty, prepare, textOf } from '../support/connect';
import { scratchFolder, sdkServer, testServer } from '../support/paths';
import { isRunning, pidsIn } from '../support/processes';

const WINDOWS = process.platform === 'win32';

function fileWith(name: string, content: string, mode = 0o644) {
  const file = join(scratchFolder(defer), name);
  writeFileSync(file, content, { mode });
  return file;
}

describe('a server that cannot start', () => {
  test('a mistyped program gets the near match on PATH', async () => {
    const folder = join(fileWith(WINDOWS ? 'python.exe' : 'python', ''), '..');
    const { state } = await connect(['pyhton', 'main.py'], { env: { PATH: folder } });
    expect(state).toMatchObject({
      status: 'Failed',
      diagnosis: {
        cause: 'The program "pyhton" was not found on PATH.',
        fix: 'Did you mean "python"?',
      },
    });
  });

  test('a mistyped file gets the near match beside it', async () => {
    const { state } = await connect([testServer('legcay.ts')]);
    expect(state.diagnosis).toMatchObject({
      cause: expect.stringContaining('legcay.ts does not exist'),
      fix: 'Did you mean "legacy.ts"?',
    });
  });

  test('~ is the home folder', async () => {
    expect((await connect(['~/no-such-server.ts'])).state.diagnosis?.cause).toContain(
      join(homedir(), 'no-such-server.ts'),
    );
  });

  test('a missing directory is named, and not blamed on the program', async () => {
    const { state } = await connect(['node'], { cwd: testServer('nowhere') });
    expect(state.diagnosis?.cause).toMatch(/working directory .*nowhere does not exist/);
  });

  test('a whole command in quotes is recognised', async () => {
    expect((await connect(['uv run main'])).state.diagnosis?.fix).toContain('Remove the quotes');
  });

  test.skipIf(WINDOWS)('a file that is not executable says so', async () => {
    expect((await connect([fileWith('serve', '#!/bin/sh')])).state.diagnosis?.cause).toContain(
      'is not executable',
    );
  });

  test.each([
    ['server.ts', 'const = 1', 'syntax error'],
    ['server.mjs', 'import "no-such-package"', '"no-such-package" is not installed'],
    ['server.ts', 'await 1; export {}', '"type": "module"'],
    ['server.js', '', 'finished without serving'],
  ])('%s holding `%s` gets its own fix', async (name, source, fix) => {
    expect((await connect([fileWith(name, source)])).state.diagnosis?.fix).toContain(fix);
  });

  test.each([
    ['refuses-handshake', 'database is down'],
    ['odd-version', '1.0'],
  ])('%s shows the evidence, and leaves no process', async (mode, evidence) => {
    const { state, traceText } = await connect(faulty(mode));
    expect(state.diagnosis?.evidence.join()).toContain(evidence);
    expect(pidsIn(traceText()).map(isRunning)).toEqual([false]);
  });
});

describe('a server that exits', () => {
  test('at the start: its code, and its last lines in order, which stay in History', async () => {
    const { state, rows } = await connect(faulty('dies-at-start'));
    expect(state.diagnosis?.cause).toBe('The server exited with code 3 before it answered.');
    expect(state.diagnosis?.evidence.slice(-2)).toEqual(['loading config', 'no key']);
    expect(
      rows()
        .filter(({ kind }) => kind === 'stderr')
        .slice(-2),
    ).toMatchObject([{ name: 'loading config' }, { name: 'no key' }]);
  });

  test('in a call: the call gets the reason, and History and the lists stay', async () => {
    const { call, connection, rows, listed } = await connect(faulty('dies-in-call'));
    await listed();
    const { diagnosis } = await call('go');
    expect(diagnosis?.cause).toBe('The server exited with code 3.');
    expect(diagnosis?.evidence.slice(-2)).toEqual(['loading config', 'no key']);
    expect(connection.state).toMatchObject({ status: 'Failed', lists: { tools: { count: 1 } } });

    await connection.restart();
    expect(connection.state.status).toBe('Connected');
    expect(
      rows()
        .filter(({ method }) => /^initialize|call/.test(method))
        .map(({ status }) => status),
    ).toEqual(['ok', 'unanswered', 'ok']);
  });
});

describe('a server that never answers', () => {
  test('says what is awaited, can be cancelled, and leaves no process', async () => {
    const { connection, traceText } = prepare(faulty('asks-first'));
    void connection.restart();
    await expect
      .poll(() => connection.state.diagnosis)
      .toMatchObject({
        cause: 'Waiting for the server to answer initialize.',
        evidence: expect.arrayContaining(['Ok to proceed? (y) ']),
      });
    await connection.disconnect();
    expect(connection.state).toMatchObject({ status: 'Disconnected', diagnosis: undefined });
    expect(pidsIn(traceText()).map(isRunning)).toEqual([false]);
  });

  test('fails at the timeout', async () => {
    const { state } = await connect(faulty('silent'), { timeoutMs: 500 });
    expect(state).toMatchObject({
      status: 'Failed',
      diagnosis: { cause: 'The server did not answer initialize within 500 ms.' },
    });
  });

  test.each(['sse', 'http'])(
    'because it serves %s: is dialled at the address that it printed',
    async (transport) => {
      const { connection, call, traceText, rows } = await connect([
        sdkServer('serves-http'),
        transport,
      ]);
      expect(connection.state).toMatchObject({
        status: 'Connected',
        handshake: { transport },
      });
      expect(textOf(await call('add', { a: 2, b: 2 }))).toBe('4');
      expect(
        rows()
          .filter(({ kind }) => kind === 'stdout')
          .map(({ status }) => status),
      ).toEqual(['problem', 'none']);
      await connection.disconnect();
      expect(pidsIn(traceText()).map(isRunning)).toEqual([false, false]);
    },
  );
});

describe.each(['wrapper', 'detaching-wrapper'])(
  'a %s whose child ignores end of input and SIGTERM',
  (mode) => {
    test('is gone whole after a restart and after a disconnect', async () => {
      const { connection, traceText } = await connect(faulty(mode));
      const running = () => pidsIn(traceText()).map(isRunning);
      await expect.poll(running).toEqual([true, true]);
      await connection.restart();
      await expect.poll(running).toEqual([false, false, true, true]);
      await connection.disconnect();
      await expect.poll(running).toEqual([false, false, false, false]);
    });
  },
);

test('of orders given in a rush, the last wins and one process is left', async () => {
  const { connection, traceText } = prepare(faulty('healthy'));
  await Promise.all([
    connection.restart(),
    connection.restart(),
    connection.disconnect(),
    connection.restart(),
  ]);
  expect(connection.state.status).toBe('Connected');
  await expect.poll(() => pidsIn(traceText()).filter(isRunning)).toHaveLength(1);
});
