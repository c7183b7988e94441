import { readFileSync } from 'node:fs';
import { test as base, expect, type Page } from '@playwright/test';
import { parseTarget } from '@/lib/target/target';
import { openBridge } from '../support/bridge';
import { cannedServer } from '../support/canned';
import { startCli, type CliOptions } from '../support/cli';
import { testServer, type Defer } from '../support/paths';

export { expect };
export { toolWith } from '../support/canned';

export const faulty = (mode: string) => [testServer('faulty.js'), mode];

/** The page, by the roles and names that the docs promise. */
function workbench(page: Page) {
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const result = page.getByRole('region', { name: 'Result', exact: true });
  const history = page.getByRole('grid', { name: 'History', exact: true });
  const options = (list: string) =>
    page.getByRole('listbox', { name: list, exact: true }).getByRole('option');
  const tab = (name: string, within: Pick<Page, 'getByRole'> = page) =>
    within.getByRole('tab', { name, exact: true });
  const pick = (name: string) =>
    page
      .getByRole('listbox')
      .getByRole('option', { name: new RegExp(`^${name}`) })
      .first()
      .click();
  let runs = 0;
  return {
    button,
    result,
    history,
    options,
    tab,
    status: page.getByRole('status', { name: 'Connection', exact: true }),
    detail: page.getByRole('region', { name: 'Selected row' }),
    editor: page.getByRole('textbox', { name: 'Arguments as JSON' }),
    field: (name: string) => page.getByLabel(name, { exact: true }),
    rows: (text: string | RegExp) => history.getByRole('row').filter({ hasText: text }),
    /** For a number, which `rows` would also find in a time or a process id. */
    rowWithCell: (name: string) =>
      history.getByRole('row').filter({ has: page.getByRole('gridcell', { name, exact: true }) }),
    panel: (name: string) => page.getByRole('link', { name: new RegExp(`^${name}`) }).click(),
    pick,
    problemsTab: page.getByRole('tab', { name: /^Problems/ }),
    problem: (rule: string) => page.getByRole('region', { name: rule, exact: true }),
    question: page.getByRole('dialog'),
    async run(tool: string) {
      await pick(tool);
      await button('Run').click();
    },

    async exported(choice: string) {
      await button('Export').click();
      await page.getByRole('menuitem', { name: choice }).click();
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('dialog').getByRole('button', { name: 'Save' }).click(),
      ]);
      return readFileSync(await download.path(), 'utf8');
    },

    /** Runs the canned server's tool, and expects these exact arguments to have reached it. */
    async expectSent(json: string) {
      await button('Run').click();
      await tab('Raw', result).click();
      const echoed = `"arguments":${json},"_meta":{"progressToken":${++runs}}`;
      await expect(result).toContainText(JSON.stringify(echoed).slice(1, -1));
    },
  };
}

/** Collects clean-ups while `work` runs, then runs them, the latest first. */
async function withCleanUps(work: (defer: Defer) => Promise<void>) {
  const cleanUps: (() => unknown)[] = [];
  try {
    await work((cleanUp) => cleanUps.unshift(cleanUp));
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

interface TestFixtures {
  defer: Defer;
  ui: ReturnType<typeof workbench>;
  /** Starts the built program, and opens its link. For a test of its flags, files or lifetime. */
  inspect: (args: string[], options?: CliOptions & { watch?: true }) => ReturnType<typeof startCli>;
  /** Shows a server in the inspector that the worker's tests share, which is quicker. */
  open: (words: string[]) => Promise<{ traceText: () => string }>;
  /** Opens a server that answers each method with the given JSON, or JSON text. */
  inspectCanned: (results: Record<string, unknown>) => ReturnType<TestFixtures['open']>;
}

export const test = base.extend<TestFixtures, { sharedFlags: string[]; sharedInspector: object }>({
  sharedFlags: [['--port', '0'], { scope: 'worker' }],
  sharedInspector: [
    ({ sharedFlags }, use) =>
      withCleanUps(async (defer) => {
        const cli = await startCli(sharedFlags, defer);
        await use({ ...cli, ...(await openBridge(cli, defer)) });
      }),
    { scope: 'worker' },
  ],
  defer: async ({ page, context }, use) => {
    const faults: string[] = [];
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on(
      'console',
      (message) =>
        message.text().includes('Content Security Policy') && faults.push(message.text()),
    );
    await withCleanUps(use);
    // The next test has the same page and context.
    await Promise.all([
      page.removeAllListeners('pageerror'),
      page.removeAllListeners('console'),
      context.clearPermissions(),
    ]);
    expect(faults).toEqual([]);
  },
  ui: ({ page }, use) => use(workbench(page)),
  inspect: ({ page, defer }, use) =>
    use(async (args, options) => {
      const cli = await startCli(
        ['--port', '0', ...(options?.watch ? [] : ['--no-watch']), ...args],
        defer,
        options,
      );
      await page.goto(cli.link);
      return cli;
    }),
  open: ({ page, defer, sharedInspector: { ask, link, connections } }, use) =>
    use(async ([first, ...args]) => {
      const target = first === '--demo' ? { kind: 'demo' } : parseTarget(first, args);
      const { output: connection } = await ask('open', { spec: { target, watch: false } });
      defer(() => ask('close', { connection }));
      await page.goto(link.replace('#', `?server=${connection}#`));
      const tracePath = () => connections().find(({ id }) => id === connection).tracePath;
      return { traceText: () => readFileSync(tracePath(), 'utf8') };
    }),
  inspectCanned: ({ open, defer }, use) => use((results) => open(cannedServer(results, defer))),
});
