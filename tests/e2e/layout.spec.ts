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
