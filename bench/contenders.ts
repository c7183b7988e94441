import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Locator, Page } from '@playwright/test';
import { startCli } from '@/tests/support/cli';
import { unusedPort } from '@/tests/support/http-servers';
import { officialEnvironment } from '@/tests/support/official';
import { scratchFolder, type Defer } from '@/tests/support/paths';

/** An inspector, as a user drives its page. */
export interface Contender {
  /** Starts it on a server, and does whatever leads to the list of tools. */
  open(page: Page, server: string[], defer: Defer): Promise<void>;
  /** Leaves a tool ready to be run, and returns the button that runs it. */
  prepare(page: Page, tool: string): Promise<Locator>;
  filter(page: Page): Locator;
}

export const OURS: Contender = {
  async open(page, server, defer) {
    const { link } = await startCli(['--port', '0', '--', process.execPath, ...server], defer);
    await page.goto(link, { waitUntil: 'commit' });
  },
  async prepare(page, tool) {
    await page.getByRole('option', { name: new RegExp(`^${tool}\\b`) }).click();
    return page.getByRole('button', { name: 'Run', exact: true });
  },
  filter: (page) => page.getByPlaceholder('Filter tools'),
};

export function peerAt(launcher: string): Contender {
  return {
    async open(page, server, defer) {
      const env = {
        ...officialEnvironment(scratchFolder(defer)),
        CLIENT_PORT: String(await unusedPort()),
        MCP_SANDBOX_PORT: String(await unusedPort()),
        MCP_APP_ORIGIN_PORT: String(await unusedPort()),
      };
      const child = spawn(process.execPath, [launcher, process.execPath, ...server], {
        env,
        stdio: ['ignore', 'pipe', 'ignore'],
      });
      const closed = once(child, 'exit');
      defer(() => (child.kill(), setTimeout(() => child.kill('SIGKILL'), 3000).unref(), closed));
      let link: string | undefined;
      while (!link)
        link = /http:\S+API_TOKEN\S+/.exec(String(await once(child.stdout, 'data')))?.[0];
      child.stdout.resume();
      await page.goto(link, { waitUntil: 'commit' });
      // By script, as soon as each is there, so that none of Playwright's waiting is counted.
      for (const [selector, text] of [
        ['[role=switch]', ''],
        ['label', 'Tools'],
      ] as const) {
        await page.waitForFunction(
          (sought) => {
            const found = [...document.querySelectorAll<HTMLElement>(sought.selector)].find(
              ({ textContent }) => textContent === sought.text,
            );
            found?.click();
            return Boolean(found);
          },
          { selector, text },
        );
      }
    },
    async prepare(page, tool) {
      const close = page.getByRole('button', { name: 'Close results' });
      if (await close.isVisible()) await close.click();
      else await page.getByRole('button', { name: tool, exact: true }).click();
      return page.getByRole('button', { name: 'Execute Tool' });
    },
    filter: (page) =>
      page.getByLabel('Search tools...').or(page.getByPlaceholder('Search tools...')),
  };
}
