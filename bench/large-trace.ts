import { execFile, execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startCli } from '@/tests/support/cli';
import { CLI, scratchFolder } from '@/tests/support/paths';
import { cleaningUp, compare, newPage, timed, type Bench } from './measure';
import { painted, timeInPage } from './paint';
import { FAILURE, PLAIN, VARIED, writeTrace } from './traces';

const SCROLLS = 50;
const SAMPLE_MS = 250;
const FLOOR = 'bench/floor-trace.js';

const run = promisify(execFile);

/** From the start of the process to its exit, for a text that one row has. */
export async function benchLog(): Promise<void> {
  for (const [title, events, traffic] of [
    ['500,000 plain events', 500_000, PLAIN],
    ['200,000 varied events', 200_000, VARIED],
  ] as const) {
    await cleaningUp(async (defer) => {
      const home = scratchFolder(defer);
      const path = join(home, 'large.jsonl');
      writeTrace(path, events, traffic);
      const env = { ...process.env, MCP_INSPECT_HOME: home };
      const filter = async (): Promise<void> => {
        const args = [CLI, 'log', path, '--filter', FAILURE.message];
        const { stdout } = await run(process.execPath, args, { env });
        if (!stdout.includes(FAILURE.tool)) throw new Error('The row was not printed');
      };
      await compare(
        `log --filter, ${title}`,
        { ours: () => timed(filter), floor: () => timeFloor(path) },
        5,
      );
    });
  }
}

function timeFloor(path: string): Promise<number> {
  return timed(() => run(process.execPath, [FLOOR, path]));
}

/** Opens, scrolls and filters a trace, at two sizes. Memory is read with `ps`, so this needs a POSIX system. */
export async function benchLargeTrace({ browser }: Bench): Promise<void> {
  for (const events of [100_000, 1_000_000]) {
    await cleaningUp(async (defer) => {
      const path = join(scratchFolder(defer), 'large.jsonl');
      writeTrace(path, events, PLAIN);
      const floor = await timeFloor(path);
      const page = await newPage(browser, defer);
      const started = performance.now();
      const { link, child } = await startCli(['--port', '0', path], defer);
      let peakKilobytes = 0;
      const sampling = setInterval(() => {
        peakKilobytes = Math.max(
          peakKilobytes,
          Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])),
        );
      }, SAMPLE_MS);
      defer(() => {
        clearInterval(sampling);
      });

      await page.goto(link, { waitUntil: 'commit' });
      await painted(page, '[role=grid]', 'tools/call');
      const firstRows = performance.now() - started;
      await painted(page, 'header', 'read-only');
      const whole = performance.now() - started;

      const grid = page.getByRole('grid', { name: 'History' });
      const scrolling = await timed(async () => {
        for (let step = 0; step < SCROLLS; step++) {
          await grid.evaluate(
            async (element, share) => {
              const before = element.textContent;
              element.scrollTop = share * element.scrollHeight;
              while (element.textContent === before || !element.textContent.includes('tools/call'))
                await new Promise(requestAnimationFrame);
            },
            ((step * 37) % SCROLLS) / SCROLLS,
          );
        }
      });
      const box = page.locator('[data-history-filter] input');
      const byOperator = await timeInPage(box, { typed: 'status:error', text: FAILURE.tool });
      await timeInPage(box, { typed: 'kind:lifecycle', text: FAILURE.tool, vanishes: true });
      const byText = await timeInPage(box, { typed: FAILURE.message, text: FAILURE.tool });

      const session = await page.context().newCDPSession(page);
      await session.send('HeapProfiler.collectGarbage');
      const { usedSize } = await session.send('Runtime.getHeapUsage');
      const times = Object.entries({
        'first rows': firstRows,
        'read whole': whole,
        'a scroll': scrolling / SCROLLS,
        'filter by status': byOperator,
        'by text': byText,
        floor,
      });
      console.log(
        `A trace of ${events.toLocaleString('en-US')} events: ${times.map(([name, ms]) => `${name} ${Math.round(ms)} ms`).join('; ')}; proxy at most ${Math.round(peakKilobytes / 1000)} MB; page heap ${Math.round(usedSize / 1e6)} MB`,
      );
    });
  }
}
