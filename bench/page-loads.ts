import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { Defer } from '@/tests/support/paths';
import { OURS, peerAt, type Contender } from './contenders';
import { connectFloor } from './floor';
import { cleaningUp, compare, newPage, timed, type Bench, type Measure } from './measure';
import { painted, timeInPage } from './paint';

const SERVER = 'bench/server.js';
/** What one contender still has to do after its paint must not fall on the next. */
const SETTLE_MS = 300;

/** Each is a tool, its title, and its rounds. A load that is only there to show growth is ours and the floor's. */
const CALLS: [tool: string, title: string, rounds: number, withPeer: boolean][] = [
  ['trivial', 'Run to result, a trivial tool', 21, true],
  ['notify_100', 'A call with 100 notifications', 5, true],
  ['return_10_mb', 'A 10 MB result', 5, true],
  ['return_chinese', '10 MB of Chinese text', 5, true],
  ['return_objects', '10 MB of small objects', 5, true],
  ['return_image', 'An image of 10 MB in base64', 5, true],
  ['return_50_mb', 'A 50 MB result', 3, true],
  ['return_100_mb', 'A 100 MB result', 1, false],
  ['notify_100000', 'A call with 100,000 notifications', 3, true],
  ['notify_1000000', 'A call with 1,000,000 notifications', 1, false],
];

export async function benchCalls(bench: Bench): Promise<void> {
  for (const [tool, title, rounds, withPeer] of CALLS) {
    await cleaningUp(async (defer) => {
      const running = async (contender: Contender): Promise<Measure> => {
        const page = await opened(bench, contender, [SERVER], defer);
        let calls = 0;
        return settled(async () =>
          timeInPage(await contender.prepare(page, tool), { text: `result-${++calls}.` }),
        );
      };
      const floor = await connectFloor([SERVER]);
      defer(() => floor.close());
      await compare(
        title,
        {
          ours: await running(OURS),
          floor: () => timed(() => floor.callTool({ name: tool })),
          peer: withPeer && bench.peer ? await running(peerAt(bench.peer)) : undefined,
        },
        rounds,
      );
    });
  }
}

/** The keystroke leaves half of the tools. */
export async function benchFilter(bench: Bench): Promise<void> {
  for (const [tools, withPeer] of [
    [5000, true],
    [50_000, false],
  ] as const) {
    await cleaningUp(async (defer) => {
      const typing = async (contender: Contender): Promise<Measure> => {
        const box = contender.filter(
          await opened(bench, contender, [SERVER, String(tools)], defer),
        );
        return settled(async () => {
          const time = await timeInPage(box, { typed: 'z', text: 'odd_1', vanishes: true });
          await timeInPage(box, { typed: '', text: 'odd_1' });
          return time;
        });
      };
      const title = `A keystroke in the filter, ${tools.toLocaleString('en-US')} tools`;
      await compare(
        title,
        {
          ours: await typing(OURS),
          peer: withPeer && bench.peer ? await typing(peerAt(bench.peer)) : undefined,
        },
        7,
      );
    });
  }
}

async function opened(
  { browser }: Bench,
  contender: Contender,
  server: string[],
  defer: Defer,
): Promise<Page> {
  const page = await newPage(browser, defer);
  await contender.open(page, server, defer);
  await painted(page, 'main', 'return_10_mb');
  return page;
}

function settled(measure: Measure): Measure {
  return async () => {
    const time = await measure();
    await delay(SETTLE_MS);
    return time;
  };
}
