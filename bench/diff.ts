import { join } from 'node:path';
import { EXIT } from '@/proxy/cli/exit-codes';
import { runCli } from '@/tests/support/cli';
import { scratchFolder } from '@/tests/support/paths';
import { cleaningUp, compare, timed, type Measure } from './measure';

/** `list` is the floor, since `diff` has to list the same server before it can compare. */
export async function benchDiff(): Promise<void> {
  for (const count of [200, 2000]) {
    await cleaningUp(async (defer) => {
      const baseline = join(scratchFolder(defer), 'baseline.json');
      const server = (prefix: string): string[] => [
        'node',
        'bench/union-server.js',
        prefix,
        String(count),
      ];
      await running(EXIT.ok, 'snapshot', '--output', baseline, '--', ...server('old'))();
      await compare(`diff of a union with ${count} renamed tags`, {
        ours: running(EXIT.failedCheck, 'diff', baseline, server('new').join(' ')),
        list: running(EXIT.ok, 'list', 'tools', '--', ...server('new')),
      });
    });
  }
}

function running(expected: number, ...args: string[]): Measure {
  return () =>
    cleaningUp((defer) =>
      timed(async () => {
        const { code, stderr } = await runCli(args, defer);
        if (code !== expected) throw new Error(`exit code ${String(code)}: ${stderr}`);
      }),
    );
}
