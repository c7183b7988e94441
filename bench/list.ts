import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { officialInspector } from '@/tests/support/official';
import { CLI, scratchFolder, testServer } from '@/tests/support/paths';
import { cleaningUp, printMedians, timed } from './measure';

const SERVERS = {
  'a server with no SDK': [testServer('faulty.js'), 'healthy'],
  'the demo': ['dist/demo.js'],
};

/** From start to exit, beside the official Inspector if OFFICIAL_INSPECTOR names it. Both run on one Node. */
export async function benchList(): Promise<void> {
  await cleaningUp(async (defer) => {
    const home = scratchFolder(defer);
    const { command, words, env } = officialInspector(home);
    const running = (args: string[]) => () =>
      timed(() => promisify(execFile)(command, args, { env: { ...env, MCP_INSPECT_HOME: home } }));
    for (const [name, server] of Object.entries(SERVERS)) {
      await printMedians({
        [`list, ${name}`]: running([CLI, 'list', 'tools', '--json', '--', command, ...server]),
        ...(process.env.OFFICIAL_INSPECTOR && {
          [`The official --cli, ${name}`]: running([
            ...words,
            '--cli',
            command,
            ...server,
            '--method',
            'tools/list',
          ]),
        }),
      });
    }
  });
}
