import { sdkServer } from '../support/paths';
import { expect, test } from './fixtures';

test(
  'with no handshake, a learner sends initialize from a template',
  { tag: '@extended' },
  async ({ page, inspect, ui }) => {
    await inspect([sdkServer('legacy'), '--no-handshake']);
    const answer = page.getByRole('region', { name: 'Answer' });
    const send = async (method: string) => {
      await ui.field('Template').selectOption({ label: method });
      await expect(page.getByRole('textbox', { name: 'Message to send' })).toContainText(method);
      await ui.button('Send').click();
    };
    await expect(ui.status).toHaveText('Connected');
    await expect(ui.rows('initialize')).toHaveCount(0);
    await send('initialize');
    await expect(answer).toContainText('serverInfo');
    await send('notifications/initialized');
    await expect(answer).toContainText('A notification gets no answer');
    await send('tools/list');
    await expect(answer).toContainText('"tools"');

    await ui.button('Reopen with a handshake').click();
    await ui.panel('Tools');
    await expect(ui.options('Tools').first()).toHaveText(/^add/);
  },
);

test('malformed text is sent as typed, and the fault is the client’s', async ({
  page,
  inspect,
  ui,
}) => {
  const cli = await inspect([sdkServer('legacy')]);
  await expect(ui.status).toHaveText('Connected');
  await ui.panel('Console');
  await page.getByRole('textbox', { name: 'Message to send' }).fill('{"jsonrpc":  2.0, 你好');
  await page.keyboard.press('Control+Enter');
  await expect.poll(cli.traceText).toContain(JSON.stringify('{"jsonrpc":  2.0, 你好'));
  await ui.problemsTab.click();
  await expect(ui.problem('invalid-json')).toContainText('Sent by the client');
});
