import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { beforeAll, expect, test } from 'vitest';
import { tryLock, withLock } from '@/proxy/store/process-lock';
import { defer } from '../support/connect';
import { scratchFolder, TEST_BUILD } from '../support/paths';
import { bundleScripts } from '../support/test-build';

const ROUNDS = 100;

beforeAll(() => bundleScripts('locks', { contender: 'tests/support/lock-contender.ts' }));

function startContender() {
  const child = spawn(process.execPath, [join(TEST_BUILD, 'locks', 'contender.mjs')]);
  const exited = once(child, 'close');
  const kill = () => (child.kill('SIGKILL'), exited);
  defer(kill);
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function wins(kind: string, path: string, startAt = 0) {
    child.stdin.write(`${JSON.stringify({ kind, path, startAt })}\n`);
    return JSON.parse((await answers.next()).value);
  }
  return { wins, kill };
}

test.each(['lock', 'trace'])(
  'exactly one of four processes takes over a stale %s',
  async (kind) => {
    const folder = scratchFolder(defer);
    const deadPid = spawnSync(process.execPath, ['--version']).pid;
    const contenders = Array.from({ length: 4 }, startContender);
    for (let round = 0; round < ROUNDS; round++) {
      const path = join(folder, `${round}.jsonl`);
      if (kind === 'lock') mkdirSync(`${path}.lock`);
      else writeFileSync(`${path}.lock`, String(deadPid));
      utimesSync(`${path}.lock`, 0, 0);
      const startAt = Date.now() + 10;
      const won = await Promise.all(contenders.map(({ wins }) => wins(kind, path, startAt)));
      expect(won.filter(Boolean), `round ${round}`).toHaveLength(1);
    }
  },
);

test(
  'a killed process gives up its trace at once, and its lock within seconds',
  { tags: 'extended' },
  async () => {
    const [file, trace] = ['file', 't.jsonl'].map((name) => join(scratchFolder(defer), name));
    const [holder, next] = [startContender(), startContender()];
    expect([await holder.wins('lock', file), await holder.wins('trace', trace)]).toEqual([
      true,
      true,
    ]);
    expect([tryLock(file), await next.wins('trace', trace)]).toEqual([undefined, false]);
    await holder.kill();
    expect(await next.wins('trace', trace)).toBe(true);

    const started = performance.now();
    expect(await withLock(file, 20_000, () => next.wins('lock', file))).toBe(false);
    expect(performance.now() - started).toBeLessThan(10_000);
    expect(await next.wins('lock', file)).toBe(true);
  },
);
