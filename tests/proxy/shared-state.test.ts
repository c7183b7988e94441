import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { changeFile } from '@/proxy/store/change-file';
import { tryLock } from '@/proxy/store/process-lock';
import { openBridge } from '../support/bridge';
import { startCli } from '../support/cli';
import { defer } from '../support/connect';
import { scratchFolder, TEST_BUILD } from '../support/paths';
import { bundleScripts } from '../support/test-build';

const FIFTY = Array.from({ length: 50 }, (_, index) => index);
const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

beforeAll(() => bundleScripts('state', { writer: 'tests/support/state-writer.ts' }));

test(
  'two inspectors save 50 servers and 50 checks each at once, and all are kept',
  { tags: 'extended' },
  async () => {
    const home = scratchFolder(defer);
    const start = async () =>
      openBridge(await startCli(['--port', '0'], defer, { home, cwd: home }), defer);
    const pages = [await start(), await start()];
    const replies = await Promise.all(
      pages.flatMap(({ ask }, page) =>
        FIFTY.map((index) => `${page}-${index}`).flatMap((name) => [
          ask('saveServer', { name, spec: { target: { kind: 'demo' } } }),
          ask('editCheck', { check: JSON.stringify({ name, method: 'ping' }) }),
        ]),
      ),
    );
    expect(replies.filter(({ type }) => type !== 'reply')).toEqual([]);
    expect(Object.keys(readJson(home, 'servers.json').mcpServers)).toHaveLength(100);
    expect(readJson(home, 'mcp-inspect.checks.json').checks).toHaveLength(100);
    expect(readdirSync(home).filter((name) => name.endsWith('.lock'))).toEqual([]);
  },
);

test('two processes change choices and credentials at once, and all are kept', async () => {
  const home = scratchFolder(defer);
  const writers = ['a', 'b'].map((name) =>
    spawn(process.execPath, [join(TEST_BUILD, 'state', 'writer.mjs'), home, name]),
  );
  defer(() => writers.forEach((writer) => writer.kill()));
  await Promise.all(writers.map(({ stdout }) => once(stdout, 'data')));
  for (const { stdin } of writers) stdin.end();
  const ends = await Promise.all(writers.map((writer) => once(writer, 'close')));
  expect(ends.map(([code]) => code)).toEqual([0, 0]);
  expect(Object.keys(readJson(home, 'choices.json').servers)).toHaveLength(100);
  const { issuers } = readJson(home, 'credentials.json').servers['http://localhost/mcp'];
  expect(Object.keys(issuers)).toHaveLength(100);
});

test("a change whose lock was taken over is made again, on the other's text", () => {
  const path = join(scratchFolder(defer), 'file');
  writeFileSync(path, 'a');
  changeFile(path, () => {
    const text = readFileSync(path, 'utf8');
    if (text === 'a') {
      utimesSync(`${path}.change.lock`, 0, 0);
      const unlock = tryLock(`${path}.change`);
      writeFileSync(path, 'ab');
      unlock();
    }
    return `${text}c`;
  });
  expect(readFileSync(path, 'utf8')).toBe('abc');
});

test('a file that stays locked is refused, and not written', { tags: 'extended' }, () => {
  const path = join(scratchFolder(defer), 'file');
  writeFileSync(path, 'kept');
  mkdirSync(`${path}.change.lock`);
  const later = new Date(Date.now() + 3_600_000);
  utimesSync(`${path}.change.lock`, later, later);
  expect(() => changeFile(path, () => 'lost')).toThrow('locked, so nothing was changed');
  expect(readFileSync(path, 'utf8')).toBe('kept');
});
