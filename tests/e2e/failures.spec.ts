import { credentialFor } from '@/lib/bridge/address';
import { legacyHandler, serve } from '../support/http-servers';
import { sdkServer, testServer } from '../support/paths';
import { isRunning, pidsIn } from '../support/processes';
import { expect, faulty, test } from './fixtures';

const TARGET = 'Command, file or URL';

test('the connect form shows the argument list before it starts anything', async ({
  page,
  inspect,
  ui,
}) => {
  const cli = await inspect([]);
  const words = page.getByRole('list', { name: 'Argument list' }).getByRole('listitem');
  await ui.field(TARGET).fill('node E:\\lab\\srv.js');
  await expect(words).toHaveText(['node', 'E:\\lab\\srv.js']);
  await ui.field(TARGET).fill(`"${sdkServer('legacy')}" "my dir/s.js" E:\\lab`);
  await expect(words).toHaveText([sdkServer('legacy'), 'my dir/s.js', 'E:\\lab']);
  expect(cli.traceText()).toBe('');

  await ui.button('Connect').click();
  await ui.pick('place');
  await ui.button('Run').click();
  await expect(ui.result).toContainText(/"my dir\/s\.js",\s*"E:\\\\lab"/);
});

test('a mistyped command is explained, and stays in the form to be corrected', async ({
  page,
  inspect,
  ui,
}) => {
  await inspect([]);
  const rest = ` "${testServer('faulty.js')}" healthy`;
  await ui.field(TARGET).fill(`ndoe${rest}`);
  await ui.button('Connect').click();
  await expect(ui.status).toHaveText('Failed');
  await expect(page.getByRole('main').getByRole('alert')).toContainText(
    /"ndoe" was not found on PATH.*Did you mean "node"/,
  );
  await expect(ui.field(TARGET)).toHaveValue(/^ndoe .*healthy$/);
  await ui.field(TARGET).fill(`node${rest}`);
  await ui.button('Connect').click();
  await expect(ui.status).toHaveText('Connected');
  await expect(ui.rows(/Failed.*ndoe/)).toHaveCount(1);
});

test(
  'a saved server is offered at the next start, and starts only on a click',
  { tag: '@extended' },
  async ({ page, inspect, ui }) => {
    const first = await inspect([]);
    await ui.field(TARGET).fill(`COLOR=teal "${sdkServer('legacy')}"`);
    await ui.field('Save as').fill('我的服务');
    await ui.button('Save').click();
    await expect(page.getByRole('button', { name: /^我的服务/ })).toBeVisible();
    await first.stop();

    const second = await inspect([], { home: first.home });
    await ui.field(TARGET).fill('other.ts');
    await ui.field('Save as').fill('我的服务');
    await ui.button('Save').click();
    await expect(page.getByText('was kept as it is')).toBeVisible();
    await expect(page.getByRole('button', { name: /^我的服务/ })).toBeVisible();
    expect(second.traceText()).toBe('');
    await page.getByRole('button', { name: /^我的服务/ }).click();
    await ui.pick('variable');
    await ui.field('name').fill('COLOR');
    await ui.button('Run').click();
    await expect(ui.result).toContainText('teal');
  },
);

test('a stray print is in History, with the fix', async ({ open, ui }) => {
  await open(faulty('booting'));
  await expect(ui.status).toHaveText('Connected');
  await expect(ui.rows(/stdout.*booting/)).toContainText('log to stderr');
  await ui.rows(/stdout.*booting/).click();
  await expect(ui.detail).toContainText('console.error');
});

test('stderr is neutral, and has its own tab', async ({ page, open, ui }) => {
  await open(faulty('logs-info'));
  await expect(ui.status).toHaveText('Connected');
  await expect(ui.rows('INFO up')).toHaveText(/^[\d:.]+←stderr2 lines: .* ↵ INFO up$/);
  await page.getByLabel('Hide stderr').check();
  await expect(ui.rows(/initialize.*ok/)).toBeVisible();
  await expect(ui.rows('INFO up')).toHaveCount(0);
  const exported = await ui.exported('The filtered rows');
  expect(['tools/list', 'INFO up'].map((text) => exported.includes(text))).toEqual([true, false]);
  await ui.tab('Server output').click();
  await expect(page.getByRole('log')).toContainText('INFO up');
  await expect(page.getByRole('main').getByRole('alert')).toHaveCount(0);
});

test('an exit at the start shows its code and last lines', async ({ page, open, ui }) => {
  await open(faulty('dies-at-start'));
  await expect(ui.status).toHaveText('Failed');
  await expect(page.getByRole('main').getByRole('alert')).toContainText(
    /exited with code 3.*loading config\s+no key/s,
  );
});

test('an exit in a call keeps the form and History', async ({ page, open, ui }) => {
  await open(faulty('dies-in-call'));
  await ui.tab('JSON').click();
  await ui.editor.fill('{"kept":1}');
  await ui.button('Run').click();
  await expect(ui.status).toHaveText('Failed');
  await expect(ui.result).toContainText(/exited with code 3.*loading config\s+no key/s);
  await expect(page.getByRole('main').getByRole('alert')).toHaveCount(1);
  await page.reload();
  await expect(ui.rows('tools/call')).toContainText('unanswered');
  await ui.tab('Form').click();
  await expect(ui.field('kept')).toHaveValue('1');
});

test('a server that never answers says what is awaited, and can be cancelled', async ({
  page,
  inspect,
  ui,
}) => {
  const cli = await inspect(faulty('asks-first'));
  await expect(ui.status).toHaveText('Connecting');
  await expect(page.getByRole('main')).toContainText(
    /Waiting for the server to answer initialize.*Ok to proceed/s,
  );
  await ui.button('Cancel').click();
  await expect(ui.status).toHaveText('Disconnected');
  expect(pidsIn(cli.traceText()).map(isRunning)).toEqual([false]);
});

test('a file that serves HTTP is dialled at its address', async ({ open, ui }) => {
  await open([sdkServer('serves-http')]);
  await expect(ui.status).toHaveText('Connected');
});

test(
  'a URL without its path offers the one that answers, and History has the HTTP details',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const { origin, requests } = await serve(legacyHandler(), defer);
    const { token } = await inspect([origin, '--header', 'Authorization: Bearer mine']);
    await expect(page.getByRole('main').getByRole('alert')).toContainText('HTTP 404');
    await ui.button(`Use ${origin}/mcp`).click();
    await ui.rows(/tools\/list.*ok/).click();
    await ui.tab('HTTP').click();
    await expect(ui.detail).toContainText(/POST .*\/mcp.*Bearer \*\*\*.*HTTP 200/);
    const sent = JSON.stringify(requests.map(({ url, headers }) => [url, headers]));
    for (const spelling of [token, credentialFor(token)]) expect(sent).not.toContain(spelling);
  },
);

test(
  'a call outlasts the socket, and its result is there once the page is back',
  { tag: '@extended' },
  async ({ page, open, ui }) => {
    let drop = () => Promise.resolve();
    await page.routeWebSocket(/./, (socket) => {
      const server = socket.connectToServer();
      drop = () => socket.close().then(() => server.close());
    });
    await open(faulty('slow-with-progress'));
    await ui.run('go');
    await expect(ui.result).toContainText('1 of 5');
    await drop();
    await expect(page.getByText('mcp-inspect is not running.').first()).toBeVisible();
    await expect(ui.result).toContainText('done');
  },
);
