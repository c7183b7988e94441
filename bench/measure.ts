import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Page } from '@playwright/test';

const ROUNDS = 11;

export async function printMedian(name: string, measure: () => Promise<number>): Promise<void> {
  const times: number[] = [];
  while (times.length < ROUNDS) times.push(Math.round(await measure()));
  times.sort((a, b) => a - b);
  console.log(`${name}: median ${String(times[(ROUNDS - 1) / 2])} ms, of ${times.join(' ')}`);
}

export async function inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-inspect-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Starts the built program, sends the page to its link, and stops it when the work is done. */
export function inspecting<T>(page: Page, target: string, work: () => Promise<T>): Promise<T> {
  return inScratchFolder(async (home) => {
    const cli = spawn(
      process.execPath,
      [resolve('dist/cli.js'), '--no-open', '--port', '0', target],
      {
        env: { ...process.env, MCP_INSPECT_HOME: home },
      },
    );
    try {
      const [link] = (await once(cli.stdout, 'data')) as [Buffer];
      await page.goto(link.toString().trim(), { waitUntil: 'commit' });
      return await work();
    } finally {
      cli.kill();
      await once(cli, 'exit');
    }
  });
}

/** Resolves in the frame after the text has appeared in the first element that the selector matches. */
export async function painted(page: Page, selector: string, text = ''): Promise<void> {
  await page.waitForFunction(
    (sought) => document.querySelector(sought.selector)?.textContent.includes(sought.text),
    { selector, text },
  );
  await page.evaluate(() => new Promise(requestAnimationFrame));
}
