import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { TraceFile } from '@/proxy/store/trace-file';
import { startCli } from '@/tests/support/cli';
import { scratchFolder } from '@/tests/support/paths';
import { cleaningUp, newPage, timed, type Bench } from './measure';
import { painted, timeInPage } from './paint';

const SCROLLS = 50;
const SAMPLE_MS = 250;

/** Opens, scrolls and filters a trace, at two sizes. Memory is read with `ps`, so this needs a POSIX system. */
export async function benchLargeTrace({ browser }: Bench): Promise<void> {
  for (const events of [100_000, 1_000_000]) {
    await cleaningUp(async (defer) => {
      const path = join(scratchFolder(defer), 'large.jsonl');
      writeTrace(path, events);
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
      const byOperator = await timeInPage(box, { typed: 'status:error', text: 'needle' });
      await timeInPage(box, { typed: 'kind:lifecycle', text: 'needle', vanishes: true });
      const byText = await timeInPage(box, { typed: 'haystack', text: 'needle' });

      const session = await page.context().newCDPSession(page);
      await session.send('HeapProfiler.collectGarbage');
      const { usedSize } = await session.send('Runtime.getHeapUsage');
      const times = Object.entries({
        'first rows': firstRows,
        'read whole': whole,
        'a scroll': scrolling / SCROLLS,
        'filter by status': byOperator,
        'by text': byText,
      });
      console.log(
        `A trace of ${events.toLocaleString('en-US')} events: ${times.map(([name, ms]) => `${name} ${Math.round(ms)} ms`).join('; ')}; proxy at most ${Math.round(peakKilobytes / 1000)} MB; page heap ${Math.round(usedSize / 1e6)} MB`,
      );
    });
  }
}

/** Calls, each with a log line and a line of stderr. One, near the end, fails. */
function writeTrace(path: string, events: number): void {
  const file = new TraceFile(path, 'record');
  const frame = (from: 'client' | 'server', message: object): unknown =>
    file.append(1, { from, kind: 'frame', raw: JSON.stringify({ jsonrpc: '2.0', ...message }) });
  frame('client', {
    id: 0,
    method: 'initialize',
    params: {
      protocolVersion: '2025-11-25',
      capabilities: {},
      clientInfo: { name: 'host', version: '1' },
    },
  });
  frame('server', {
    id: 0,
    result: {
      protocolVersion: '2025-11-25',
      capabilities: { tools: {}, logging: {} },
      serverInfo: { name: 'bench', version: '1' },
    },
  });
  for (let id = 1; id <= events / 4; id++) {
    const fails = id === events / 4 - 100;
    frame('client', {
      id,
      method: 'tools/call',
      params: { name: fails ? 'needle' : 'search', arguments: { query: `query ${id}` } },
    });
    frame('server', {
      method: 'notifications/message',
      params: { level: 'info', data: `searching ${id}` },
    });
    file.append(1, { from: 'server', kind: 'stderr', raw: `INFO request ${id} took 3 ms` });
    frame('server', {
      id,
      ...(fails
        ? { error: { code: -1, message: 'haystack' } }
        : { result: { content: [{ type: 'text', text: `found ${id}` }] } }),
    });
    if (id % 1000 === 0) file.lines.flush();
  }
  file.lines.close();
}
