import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Browser } from '@playwright/test';
import { findChromium } from '@/tests/support/chromium';

const ROUNDS = 11;
const TARGETS = [['--demo'], ['tests/servers/legacy.ts']];

/** Milliseconds from starting the program until a browser that was already open has painted the tools. */
async function launchToToolList(browser: Browser, target: string[]): Promise<number> {
  const home = mkdtempSync(join(tmpdir(), 'mcp-inspect-bench-'));
  const page = await browser.newPage();
  const started = performance.now();
  const cli = spawn(process.execPath, ['dist/cli.js', '--no-open', '--port', '0', ...target], {
    env: { ...process.env, MCP_INSPECT_HOME: home },
  });
  const [link] = (await once(cli.stdout, 'data')) as [Buffer];
  await page.goto(link.toString().trim(), { waitUntil: 'commit' });
  await page.waitForFunction(() => document.querySelector('[role=option]'));
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const elapsed = performance.now() - started;
  cli.kill();
  await Promise.all([once(cli, 'exit'), page.close()]);
  rmSync(home, { recursive: true });
  return elapsed;
}

const browser = await chromium.launch({ executablePath: findChromium() });
for (const target of TARGETS) {
  const times: number[] = [];
  while (times.length < ROUNDS) times.push(Math.round(await launchToToolList(browser, target)));
  times.sort((a, b) => a - b);
  console.log(
    `${target.join(' ')}: median ${String(times[(ROUNDS - 1) / 2])} ms, of ${times.join(' ')}`,
  );
}
await browser.close();
