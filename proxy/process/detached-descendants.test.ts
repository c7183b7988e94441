import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { defer } from '@/tests/support/connect';
import { isRunning } from '@/tests/support/processes';
import { DetachedDescendants } from './detached-descendants';

const SERVER = `
  const idle = ['-e', 'setTimeout(() => {}, 60000)'];
  const options = { detached: true, stdio: 'ignore' };
  console.log(String(require('node:child_process').spawn(process.execPath, idle, options).pid));`;

test.skipIf(process.platform === 'win32')('a detached child is ended after a crash', async () => {
  const server = spawn(process.execPath, ['-e', SERVER], { detached: true });
  defer(() => server.kill());
  const child = Number(String(await once(server.stdout, 'data')));
  const detached = new DetachedDescendants(server.pid);
  expect(await detached.survey()).toMatchObject([{ pid: child }]);
  server.kill('SIGKILL');
  await once(server, 'exit');
  expect(isRunning(child)).toBe(true);
  await detached.kill();
  await expect.poll(() => isRunning(child)).toBe(false);
});
