import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defer } from '@/tests/support/connect';
import { scratchFolder } from '@/tests/support/paths';
import { ServerProcess } from './server-process';

const block = (ms: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

test.each(['stdout', 'stderr'])('time that we are busy is no pause of %s', async (name) => {
  const cwd = scratchFolder(defer);
  const script = `
    const { writeFileSync } = require('node:fs');
    process.${name}.write('first\\nsec');
    process.stdin.on('data', () => process.${name}.write('ond\\n', () => writeFileSync('sent', '')));`;
  const lines: string[] = [];
  const server = new ServerProcess(
    { command: process.execPath, args: ['-e', script.replaceAll('\n', '')], cwd, env: process.env },
    {
      onLine(_, line) {
        if (lines.push(String(line)) > 1) return;
        // Later than this read, which would otherwise go on to the rest.
        setImmediate(() => {
          server.writeLine('go on');
          while (!existsSync(join(cwd, 'sent'))) block(10);
          block(1100);
        });
      },
      onUnendedLine: (line) => lines.push(`unended ${line}`),
      onOverlongLine: () => lines.push('overlong'),
    },
  );
  defer(() => server.stop({ readsInput: true }));
  await expect.poll(() => lines.length).toBeGreaterThan(1);
  expect(lines).toEqual(['first', 'second']);
});
