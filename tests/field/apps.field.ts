// The official example apps that need no network, and the manual's own, in a browser.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect as expectAtOnce, type FrameLocator } from '@playwright/test';
import { appExample } from '../support/app-examples';
import { findChromium } from '../support/chromium';
import { startCli, type CliOptions } from '../support/cli';
import { codeBlocksIn, readPage } from '../support/markdown';
import { projectWith } from '../support/paths';
import { pythonEnvironment } from '../support/python-environments';
import { defer, test } from './support/field-test';

const expect = expectAtOnce.configure({ timeout: 60_000 });

async function running(args: string[], tool: string, fields = {}, options?: CliOptions) {
  const cli = await startCli(['--port', '0', ...args], defer, options);
  const browser = await chromium.launch({ executablePath: findChromium() });
  defer(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(60_000);
  await page.goto(cli.link);
  await page.getByRole('option', { name: new RegExp(`^${tool}`) }).click();
  for (const [name, value] of Object.entries<string>(fields))
    await page.getByLabel(name, { exact: true }).fill(value);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  const app = page.getByRole('group', { name: 'App' });
  return { ...cli, app, view: app.frameLocator('iframe') };
}

async function getsTheTime(view: FrameLocator) {
  const time = view.locator('code');
  await expect(time).toHaveText(/^\d{4}-/);
  const first = await time.textContent();
  await view.getByRole('button', { name: 'Get Server Time' }).click();
  await expect(time).not.toHaveText(first);
  await expect(time).toHaveText(/^\d{4}-/);
}

/** For each, its tool, and a use that changes what the view shows. */
const EXAMPLES: Record<string, [string, (view: FrameLocator) => Promise<void>]> = {
  'basic-vanillajs': ['get-time', getsTheTime],
  'basic-react': ['get-time', getsTheTime],
  'budget-allocator': [
    'get-budget-data',
    async (view) => {
      await expect(view.locator('body')).toContainText('Allocated: $100,000 / $100,000');
      await view.getByRole('slider').first().fill('35');
      await expect(view.locator('body')).toContainText('Allocated: $110,000 / $100,000');
    },
  ],
  'cohort-heatmap': [
    'get-cohort-data',
    async (view) => {
      await expect(view.getByText('M11', { exact: true })).toBeVisible();
      const first = await view.locator('main').textContent();
      await view.getByLabel('Metric:').selectOption('Active Users');
      await expect(view.locator('main')).not.toHaveText(first);
      await expect(view.getByText('M11', { exact: true })).toBeVisible();
    },
  ],
  'customer-segmentation': [
    'get-customer-data',
    async (view) => {
      await expect(view.locator('body')).toContainText('Enterprise');
      const drawing = () =>
        view.locator('canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
      const first = await drawing();
      await view.getByLabel('X:').selectOption('Employees');
      await expect.poll(drawing).not.toBe(first);
    },
  ],
  'scenario-modeler': [
    'get-scenario-data',
    async (view) => {
      await view.getByRole('combobox').selectOption('🐄 Cash Cow');
      await expect(view.getByRole('heading', { name: /Cash Cow/ })).toBeVisible();
    },
  ],
  'system-monitor': [
    'get-system-info',
    async (view) => {
      // The share of memory comes from the tool that only the view may call.
      await expect(view.locator('#memory-percent')).toHaveText(/\d%/);
      await view.getByRole('button', { name: 'Stop' }).click();
      await expect(view.getByRole('button', { name: 'Start' })).toBeVisible();
    },
  ],
};

for (const [name, [tool, use]] of Object.entries(EXAMPLES))
  test(`${name} renders and responds`, async ({ need }) => {
    const server = await need(() => appExample(name));
    const { view, traceText } = await running(['--', process.execPath, ...server], tool);
    await use(view);
    expect(traceText()).not.toMatch(/"view-report".*"type":"(?:error|missing|ignored)"/);
  });

test('threejs is told that it needs eval', async ({ need }) => {
  const server = await need(() => appExample('threejs'));
  const { app } = await running(['--', process.execPath, ...server], 'show_threejs_scene');
  await expect(app).toContainText('A view runs text as code, which the policy refuses');
});

test("the manual's FastMCP app shows its result, and follows a save of its HTML", async ({
  need,
}) => {
  const { venv } = await need(() => pythonEnvironment('fastmcp-4'));
  const manual = readPage('docs/guides/build-an-app.md');
  const code = (language: string) =>
    codeBlocksIn(manual).find((block) => block.language === language).code;
  const cwd = projectWith({ 'server.py': code('python'), 'view.html': code('html') }, defer);
  const env = { VIRTUAL_ENV: venv, FASTMCP_CHECK_FOR_UPDATES: 'off' };
  const { view, app } = await running(['server.py'], 'greet', { name: '小明' }, { cwd, env });
  await expect(view.getByText('Hello, 小明')).toBeVisible();
  await expect(app.page().getByRole('banner')).toContainText('watching 2 files');
  writeFileSync(join(cwd, 'view.html'), `${code('html')}<h1>Saved</h1>`);
  await expect(view.getByRole('heading')).toHaveText('Saved');
  await expect(view.getByText('Hello, 小明')).toBeVisible();
});
