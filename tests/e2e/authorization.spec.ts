import { protectedServer } from '../support/authorization-server';
import { legacyHandler, serve } from '../support/http-servers';
import { expect, test } from './fixtures';

async function signIn({ context, ui }) {
  const [tab] = await Promise.all([context.waitForEvent('page'), ui.button('Sign in').click()]);
  await tab.getByRole('link', { name: 'Allow' }).click();
  return tab;
}

test('a whole sign-in, refresh and sign-out, with no secret in the trace, the log or the page', async ({
  page,
  context,
  inspect,
  ui,
  defer,
}) => {
  const server = await protectedServer(defer);
  const cli = await inspect([server.url]);
  const main = page.getByRole('main');
  await expect(ui.status).toHaveText('Failed');
  await signIn({ context, ui });
  await expect(ui.status).toHaveText('Connected');
  await expect(main).toContainText(/Signed in.*Scoperead.*in 60 min.*"sub": "小明"/);
  await main.getByText('Token request').click();
  await expect(page.getByRole('list', { name: 'Steps' })).toContainText(
    /code=\*\*\*.*HTTP 200.*"access_token":"\*\*\*"/,
  );
  const shown = await page.content();

  await ui.button('Refresh').click();
  await expect(main.getByText('Token refresh')).toBeVisible();
  await expect(ui.button('Refresh')).toBeEnabled();
  server.accessTokens.clear();
  await ui.panel('Tools');
  await ui.field('a').fill('1');
  await ui.field('b').fill('2');
  await ui.button('Run').click();
  await expect(ui.result.locator('pre')).toHaveText('3');
  expect(server.grants).toEqual(['authorization_code', 'refresh_token', 'refresh_token']);

  await ui.panel('Authorization');
  await ui.button('Sign out').click();
  await expect(main).toContainText('Not signed in');
  expect([server.accessTokens.size, server.refreshTokens.size]).toEqual([0, 0]);
  await ui.button('Connect').click();
  await expect(ui.status).toHaveText('Failed');

  await cli.stop();
  const everything = shown + cli.traceText() + cli.output.stdout + cli.output.stderr;
  expect(server.secrets.length).toBeGreaterThan(10);
  expect(server.secrets.filter((secret) => everything.includes(secret))).toEqual([]);
});

test('a forged callback is refused, and a failed step is explained', async ({
  page,
  context,
  inspect,
  ui,
  defer,
}) => {
  const server = await protectedServer(defer, { faults: { callback: { state: 'forged' } } });
  await page.setViewportSize({ width: 800, height: 600 });
  await inspect([server.url]);
  const tab = await signIn({ context, ui });
  await expect(tab.getByRole('main')).toContainText('No sign-in is waiting');
  expect(tab.url()).not.toContain('code=');
  expect(server.grants).toEqual([]);

  server.faults.metadata = { authorization_endpoint: 'ms-msdt:/id' };
  await ui.button('Sign in').click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText(
    /Authorization request.*not an http\(s\) one/,
  );
  await expect(page.getByRole('main').getByRole('alert')).toBeInViewport({ ratio: 0.99 });
  await expect(ui.button('Sign in')).toBeInViewport();
  expect(context.pages()).toHaveLength(2);
});

test(
  "two tabs show the same settings, and neither undoes the other's",
  { tag: '@extended' },
  async ({ page, context, inspect, defer }) => {
    const cli = await inspect([(await serve(legacyHandler(), defer)).origin + '/mcp']);
    const other = await context.newPage();
    await other.goto(cli.link);
    const tabs = [page, other];
    const showInBoth = (name: string) =>
      Promise.all(tabs.map((tab) => tab.getByRole('link', { name, exact: true }).click()));

    await showInBoth('Authorization');
    await page.getByLabel('Client ID', { exact: true }).pressSequentially('mine');
    await expect(other.getByLabel('Client ID', { exact: true })).toHaveValue('mine');
    await other.getByLabel('Scope').pressSequentially('read write');
    await expect(page.getByLabel('Scope')).toHaveValue('read write');
    await expect(page.getByLabel('Client ID', { exact: true })).toHaveValue('mine');

    await showInBoth('Client');
    const box = (tab, name: string) => tab.getByRole('checkbox', { name, exact: true });
    await box(page, 'Sampling').uncheck();
    await expect(box(other, 'Sampling')).not.toBeChecked();
    await box(other, 'Tasks').uncheck();
    await expect(box(page, 'Tasks')).not.toBeChecked();
    await expect(box(page, 'Sampling')).not.toBeChecked();
    await page.getByLabel('Custom _meta').pressSequentially('{"a": 1} ');
    await expect(other.getByLabel('Custom _meta')).toHaveValue('{"a": 1}');
    await expect(page.getByLabel('Custom _meta')).toHaveValue('{"a": 1} ');
  },
);
