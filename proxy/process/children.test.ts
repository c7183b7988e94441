import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { defer } from '@/tests/support/connect';
import { knownDescendants } from './children';

const CHILD = `require('node:child_process').spawn('cat'); console.log('up');`;
const isToldBySystem = existsSync(`/proc/${process.pid}/task/${process.pid}/children`);

test.runIf(isToldBySystem).each([
  ['no child', `console.log('up');`, 0],
  ['a child', CHILD, 1],
  [
    'a grandchild',
    `require('node:child_process').spawn(process.execPath, ['-e', ${JSON.stringify(`${CHILD} process.stdin.on('end', process.exit).resume();`)}], { stdio: ['pipe', 1, 2] });`,
    2,
  ],
  [
    "a worker thread's child",
    `new (require('node:worker_threads').Worker)(${JSON.stringify(CHILD)}, { eval: true });`,
    1,
  ],
])('a process with %s', async (_, script, expected) => {
  const server = spawn(process.execPath, ['-e', `${script} process.stdin.resume();`]);
  defer(() => server.kill());
  await once(server.stdout, 'data');
  expect(knownDescendants(server.pid)).toHaveLength(expected);
});

test('a process that the system does not describe may have children', () => {
  expect(knownDescendants(-1)).toBeUndefined();
});
