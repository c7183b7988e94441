import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { defer } from '@/tests/support/connect';
import { isChildless } from './children';

const CHILD = `require('node:child_process').spawn('cat'); console.log('up');`;
const isToldBySystem = existsSync(`/proc/${process.pid}/task/${process.pid}/children`);

test.runIf(isToldBySystem).each([
  ['no child', `console.log('up');`, true],
  ['a child', CHILD, false],
  [
    "a worker thread's child",
    `new (require('node:worker_threads').Worker)(${JSON.stringify(CHILD)}, { eval: true });`,
    false,
  ],
])('a process with %s', async (_, script, expected) => {
  const server = spawn(process.execPath, ['-e', `${script} process.stdin.resume();`]);
  defer(() => server.kill());
  await once(server.stdout, 'data');
  expect(isChildless(server.pid)).toBe(expected);
});

test('a process that the system does not describe may have children', () => {
  expect(isChildless(-1)).toBe(false);
});
