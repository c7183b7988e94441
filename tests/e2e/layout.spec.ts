import { startCli } from '../support/cli';
import { cannedServer } from '../support/canned';
import { expect, test, toolWith } from './fixtures';

const FIELDS = ['first', 'second', 'third', 'fourth', 'fifth'];

test(
  'a small window has room for the form, and no control is off the screen',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const properties = Object.fromEntries(FIELDS.map((name) => [name, { type: 'string' }]));
    const server = cannedServer(toolWith(properties), defer);
    const expectRoom = async () => {
      for (const name of FIELDS) await expect(ui.field(name)).toBeInViewport({ ratio: 0.9 });
      for (const name of ['Run', 'Restart', 'Disconnect', 'Switch theme', 'Export'])
        await expect(ui.button(name)).toBeInViewport({ ratio: 0.9 });
      await expect(ui.history).toBeInViewport();
    };
    await page.setViewportSize({ width: 1024, height: 700 });
    const first = await inspect(['--', process.execPath, ...server]);
    await expectRoom();
    await page.setViewportSize({ width: 700, height: 600 });
    await expectRoom();

    await first.stop();
    await startCli(['--port', String(first.port), '--', process.execPath, ...server], defer, {
      home: first.home,
    });
    await ui.button('Dismiss').click();
    await expectRoom();
    await ui.button('Run').click();
    await expect(ui.tab('Raw', ui.result)).toBeInViewport();
    await ui.rows('tools/call').click();
    await expect(ui.tab('Response', ui.detail)).toBeInViewport();
    await ui.panel('Console');
    await expect(ui.button('Send')).toBeInViewport();
  },
);

test(
  'resizing the window keeps an open dialog, and brings the panes back as they were',
  { tag: '@extended' },
  async ({ page, open, ui }) => {
    const expectKept = async (field: string) => {
      await ui.field(field).fill('typed');
      for (const width of [700, 1440]) {
        await page.setViewportSize({ width, height: 900 });
        await expect(ui.detail).toHaveCount(width === 700 ? 0 : 1);
        await expect(ui.field(field)).toHaveValue('typed');
      }
      await ui.button('Close').click();
    };
    await open(['--demo']);
    await ui.pick('echo');
    await ui.field('message').fill('hi');
    await ui.button('Run').click();
    await ui.button('Save as check').click();
    const boxes = () => Promise.all([ui.result.boundingBox(), ui.detail.boundingBox()]);
    const before = await boxes();
    await expectKept('Name');
    await ui.button('Export').click();
    await page.getByRole('menuitem', { name: 'The whole trace' }).click();
    await expectKept('Another value to mask');
    await expect.poll(boxes).toEqual(before);
  },
);

test(
  'tabs that do not fit beside an app’s view wrap',
  { tag: '@extended' },
  async ({ page, inspectCanned, ui }) => {
    await page.setViewportSize({ width: 900, height: 900 });
    await inspectCanned(toolWith({}, {}, { _meta: { ui: { resourceUri: 'ui://go' } } }));
    for (const name of ['Form', 'JSON', 'Schema', 'Model view'])
      await expect(ui.tab(name)).toBeInViewport({ ratio: 0.99 });
  },
);

test('the widest list leaves room for the form', async ({ page, inspectCanned, ui }) => {
  await inspectCanned(toolWith({ first: { type: 'string' } }));
  await expect(ui.field('first')).toBeVisible();
  const edge = page.getByRole('separator').first();
  await edge.press('End');
  await expect(edge).toHaveAttribute('aria-valuenow', '50');
  await expect(ui.button('Fill example')).toBeInViewport({ ratio: 1 });
  // The next test has the same storage.
  await page.evaluate(() => localStorage.clear());
});
