import { testServer } from '../support/paths';
import { hasPython, MODERN_PYTHON, NO_PYTHON } from '../support/python';
import { expect, test } from './fixtures';

test("a tool's exception and line are beside its failure, also after a restart", async ({
  inspect,
  ui,
}) => {
  test.skip(!hasPython, NO_PYTHON);
  const first = await inspect(['--', MODERN_PYTHON, testServer('raises.py')]);
  await ui.field('city').fill('上海');
  await ui.button('Run').click();
  const output = ui.result.getByRole('region', { name: 'Output during the call' });
  const link = output.getByRole('link');
  await expect(output).toHaveText(/^KeyError: '上海'.*raises\.py:13 in price.*library frames/);
  await expect(link).toHaveAttribute('href', /^vscode:\/\/file\/.*raises\.py:13:1$/);
  await ui.field('Open files in').selectOption('PyCharm');
  await expect(ui.rows('tools/call')).toContainText('price city: "上海"');
  await ui.rows(/stderr\d+ lines: KeyError/).click();
  await expect(ui.detail.locator('pre')).toContainText(/Traceback.*site-packages.*KeyError/s);

  await first.stop();
  await inspect(['--port', String(first.port), first.tracePath()], { home: first.home });
  await expect(output).toContainText("KeyError: '上海'");
  await expect(link).toHaveAttribute('href', /^pycharm:.*raises\.py&line=13$/);
});

test(
  'a request is replayed and pinned, and History cleared, with one click each',
  { tag: '@extended' },
  async ({ page, open, ui }) => {
    const { traceText } = await open([testServer('throws.js')]);
    await ui.run('late');
    await expect(ui.result).toContainText(/RangeError: out of stock.*throws\.js:18/);
    await ui.rows('tools/call').getByRole('button', { name: 'Pin' }).dblclick();
    await ui.button('Clear history').click();
    await expect(ui.history.getByRole('row')).toHaveCount(1);

    await page.reload();
    const pinned = page.getByRole('grid', { name: 'Pinned requests' }).getByRole('row');
    await pinned.getByRole('button', { name: 'Replay' }).dblclick();
    await expect(ui.result).toContainText('Run 2 of 2');
    await expect(ui.rows('tools/')).toHaveCount(1);
    await ui.button('Show all').click();
    await expect(ui.rows('tools/call')).toHaveCount(2);
    expect(traceText().match(/tools\/call/g)).toHaveLength(2);
    await pinned.getByRole('button', { name: 'Unpin' }).click();
    await expect(pinned).toHaveCount(0);
  },
);

test('a crash in a call is shown once, with its line', async ({ page, open, ui }) => {
  await open([testServer('throws.js')]);
  await ui.run('crash');
  const alerts = page.getByRole('main').getByRole('alert');
  await expect(ui.result).toContainText(/RangeError: out of stock.*throws\.js:18.*exited with/s);
  await expect(alerts).toHaveCount(1);
  await ui.pick('late');
  await expect(alerts).toContainText('exited with code 1');
});
