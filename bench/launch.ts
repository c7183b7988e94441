import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { officialEnvironment } from '@/tests/support/official';
import { CLI, scratchFolder } from '@/tests/support/paths';
import { OURS, peerAt, type Contender } from './contenders';
import { cleaningUp, compare, newPage, timed, type Bench, type Measure } from './measure';
import { painted } from './paint';

const SERVER = 'bench/server.js';
const INSTANT_SERVER = 'bench/instant-server.js';
const BARE = 'bench/bare.js';

const BARE_PAGE: Pick<Contender, 'open'> = {
  async open(page, server, defer) {
    const child = spawn(process.execPath, [BARE, ...server, '--page']);
    defer(() => child.kill());
    await page.goto(String(await once(child.stdout, 'data')), { waitUntil: 'commit' });
  },
};

/** From the start of the process to its exit. */
export function benchList({ peer }: Bench): Promise<void> {
  return cleaningUp(async (defer) => {
    const home = scratchFolder(defer);
    const env = { ...officialEnvironment(home), MCP_INSPECT_HOME: home };
    const running =
      (...args: string[]): Measure =>
      () =>
        timed(() => promisify(execFile)(process.execPath, args, { env }));
    for (const [title, file] of [
      ['Command line, tools/list', SERVER],
      ['The same, on a server that starts at once', INSTANT_SERVER],
    ] as const) {
      const server = [process.execPath, file];
      await compare(title, {
        ours: running(CLI, 'list', 'tools', '--json', '--', ...server),
        peer: peer ? running(peer, '--cli', ...server, '--method', 'tools/list') : undefined,
        floor: running('bench/floor-list.js', ...server),
        bare: running(BARE, file),
      });
    }
  });
}

/** From the start of the process until a browser that was already open has painted the tools. */
export async function benchLaunch({ browser, peer }: Bench): Promise<void> {
  const scriptBytes = new Map<unknown, number>();
  const launching =
    (contender: Pick<Contender, 'open'>): Measure =>
    () =>
      cleaningUp(async (defer) => {
        const page = await newPage(browser, defer);
        const time = await timed(async () => {
          await contender.open(page, [SERVER], defer);
          await painted(page, 'main', 'return_10_mb');
        });
        const bytes = await page.evaluate(() =>
          (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
            .filter(({ name }) => /\.js\b/.test(name))
            .reduce((sum, { decodedBodySize }) => sum + decodedBodySize, 0),
        );
        if (bytes > 0) scriptBytes.set(contender, bytes);
        return time;
      });
  await compare('Launch to the tool list on screen', {
    ours: launching(OURS),
    peer: peer ? launching(peerAt(peer)) : undefined,
    bare: launching(BARE_PAGE),
  });
  console.log(
    `JavaScript for the first screen: ${Array.from(scriptBytes.values(), (bytes) => `${Math.round(bytes / 1000)} kB`).join('; peer ')}`,
  );
}
