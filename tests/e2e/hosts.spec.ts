import { existsSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { runCli } from '../support/cli';
import { openHost } from '../support/hosts';
import { projectWith, ROOT, scratchFolder, sdkServer } from '../support/paths';
import { expectAccessible } from './accessible';
import { expect, faulty, test } from './fixtures';

const entry = (mode: string, more = {}) => ({
  command: process.execPath,
  args: faulty(mode),
  ...more,
});

test("the start page lists hosts' servers with their secrets masked, and starts one only on a click", async ({
  page,
  inspect,
  ui,
  defer,
}) => {
  const userHome = projectWith(
    {
      '.cursor/mcp.json': '{"mcpServers":{\n"broken":{"args":[]},}}',
      '.codex/config.toml': '[mcp_servers',
    },
    defer,
  );
  const servers = {
    weather: entry('healthy', { env: { OPENAI: 'sk-secret', KEY: '${input:token}' } }),
  };
  const cwd = projectWith({ '.vscode/mcp.json': `// 项目\n${JSON.stringify({ servers })}` }, defer);
  const cli = await inspect([], { cwd, env: { HOME: userHome, USERPROFILE: userHome } });
  const found = page.getByRole('region', { name: 'In your hosts’ configs' });
  await expect(found).toContainText(
    /VS Code.*faulty\.js.*OPENAI=\*\*\*.*Cursor.*mcp\.json:2: The server "broken".*Codex.*config\.toml:1/,
  );
  await expect(found).not.toContainText('sk-secret');
  await expect(ui.button('Connect weather')).toBeDisabled();
  await expectAccessible(page);
  expect(cli.traceText()).toBe('');

  await ui.field('It asks for token').fill('abc');
  await ui.button('Connect weather').click();
  await expect(ui.status).toHaveText('Connected');
});

test(
  'a config on the command line comes first, and asks for its input',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const servers = { weather: entry('healthy', { env: { KEY: '${input:token}' } }) };
    const cwd = projectWith({ 'mcp.json': JSON.stringify({ servers }) }, defer);
    await inspect(['mcp.json'], { cwd });
    await expect(page.getByRole('heading', { level: 2 }).first()).toHaveText(
      'Pick a server of your config',
    );
    await expect(ui.field('It asks for token')).toBeFocused();
    await page.keyboard.type('abc\n');
    await expect(ui.status).toHaveText('Connected');
  },
);

test(
  "VS Code's inputs are asked as it asks, and Copy as config keeps the name and the folder",
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const inputs = [
      { id: 'region', type: 'pickString', description: 'Region', options: ['eu', 'us'] },
      { id: 'user', type: 'promptString', description: 'Your name', default: 'ann' },
    ];
    const env = { REGION: '${input:region}', WHO: '${input:user}' };
    const config = JSON.stringify({ inputs, servers: { github: entry('healthy', { env }) } });
    await inspect(['.vscode/mcp.json'], {
      cwd: projectWith({ '.vscode/mcp.json': config }, defer),
    });
    const named = page.getByRole('region', { name: 'Pick a server of your config' });
    await expect(named.getByRole('textbox', { name: 'Your name' })).toHaveValue('ann');
    await named.getByRole('combobox', { name: 'Region' }).selectOption('us');
    await named.getByRole('button', { name: 'Connect github' }).click();

    await ui.panel('Server');
    await ui.button('Copy as config…').click();
    const shown = page.getByRole('dialog').locator('pre');
    await expect(shown).toContainText(/"servers".*"github".*"REGION": "us".*"WHO": "ann"/s);
    await ui.field('Host').selectOption('Zed');
    await page.getByRole('checkbox', { name: 'Start it in the same folder as here' }).check();
    await expect(shown).toContainText(/"context_servers".*"cd/s);
  },
);

test(
  'the connect form takes a pasted config, and a fragment',
  { tag: '@extended' },
  async ({ page, inspect, ui }) => {
    await inspect([]);
    const box = ui.field('Command, file or URL');
    const text = `{\n// two\n"mcpServers": ${JSON.stringify({ a: entry('healthy'), b: entry('pages', { env: { A: '1' } }) })}}`;
    await box.evaluate((input, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text', pasted);
      input.dispatchEvent(
        new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
      );
    }, text);
    await ui.button('Edit b').click();
    await expect(page.getByRole('list', { name: 'Argument list' })).toContainText('pages');

    await box.fill(`"a": ${JSON.stringify(entry('healthy'))},`);
    await ui.button('Connect').click();
    await expect(ui.options('Tools')).toHaveText([/^go/]);
  },
);

test(
  'a copied entry taps a host, whose live traffic opens, runs again, and is exported',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const cli = await inspect([
      relative(ROOT, sdkServer('legacy')),
      '-e',
      'API_KEY=sk-very-secret',
    ]);
    await ui.panel('Server');
    await ui.button('Copy as config…').click();
    await ui.field('Host').selectOption('Cline');
    await page.getByRole('checkbox', { name: /Through the tap/ }).check();
    const shown = page.getByRole('dialog').locator('pre');
    await expect(shown).toContainText(/"tap".*<API_KEY>/s);
    await expectAccessible(page);
    const { command, args, env } = JSON.parse(await shown.innerText()).mcpServers.legacy;
    expect(args).toContain(sdkServer('legacy'));
    await ui.button('Close').click();

    const host = await openHost([command, ...args], { ...env, API_KEY: 'sk-very-secret' }, 'Cline');
    defer(() => host.close());
    await host.listTools();
    await ui.panel('Traces');
    await page.getByRole('button', { name: /^Cline → legacy live/ }).click();
    await expect(ui.options('Tools').first()).toContainText('add');
    await host.callTool({ name: 'variable', arguments: { name: 'API_KEY' } });
    await ui.rows('tools/call').click();
    await ui.button('Open in form').click();
    await expect(ui.field('name')).toHaveValue('API_KEY');
    await expect(ui.result).toContainText('sk-very-secret');
    await expect(ui.problemsTab).toContainText('4');
    await expectAccessible(page);

    const exported = await ui.exported('The whole trace');
    await expect(page.getByText('with 1 secret masked')).toBeVisible();
    expect(exported).toMatch(/tools\/call.*\*\*\*/s);
    await host.close();
    await expect(page.getByText('Trace, read-only')).toBeVisible();

    await ui.button('Connect to run it…').click();
    await ui.button('Connect').click();
    await expect(ui.field('name')).toHaveValue('API_KEY');
    await ui.button('Run').click();
    await expect(ui.result).toContainText('unset');

    page.on('dialog', (dialog) => dialog.accept());
    await ui.panel('Traces');
    await ui.button('Delete').first().click();
    await expect(page.getByText('None yet.')).toBeVisible();
    expect(readdirSync(join(cli.home, 'traces')).filter((name) => name.includes('tap'))).toEqual(
      [],
    );
  },
);

test(
  'a trace opens from the command line or by a drop, and its command is never started',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const marker = join(scratchFolder(defer), 'started');
    const start = {
      seq: 1,
      time: 1,
      run: 1,
      from: 'inspector',
      kind: 'lifecycle',
      phase: 'start',
      target: `touch ${marker}`,
    };
    const text = `{"format":"mcp-inspect-trace","version":1}\n${JSON.stringify(start)}\n{"seq":2,"ti`;
    await inspect(['tests/formats/trace-v1.jsonl']);
    await expect(ui.rows('tools/call').first()).toBeVisible();
    await expect(ui.button('Restart')).toHaveCount(0);

    const drop = async (content: string) => {
      const dataTransfer = await page.evaluateHandle((bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([bytes], 'shared.jsonl'));
        return transfer;
      }, content);
      await page.dispatchEvent('main', 'drop', { dataTransfer });
    };
    await drop('my notes'.repeat(1_000_000));
    await expect(page.getByText('shared.jsonl is not an mcp-inspect trace')).toBeVisible();
    await drop(text);
    await expect(ui.rows('touch')).toBeVisible();
    await expect(page.getByText('1 damaged line skipped')).toBeVisible();
    await expect(page.getByText('This trace is cut off: its last line')).toBeVisible();
    expect(existsSync(marker)).toBe(false);
    expect((await ui.exported('The whole trace')).replace(/.*\n/, '')).toBe(
      `${JSON.stringify(start)}\n`,
    );
  },
);

test(
  'a trace that stops during a call says that it is cut off',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const whole = await runCli(['call', '--demo', 'echo', 'message=hi'], defer);
    const lines = whole.traceText().split('\n');
    const kept = lines.slice(0, lines.findIndex((line) => line.includes('tools/call')) + 1);
    await inspect([join(projectWith({ 'cut.jsonl': kept.join('\n') }, defer), 'cut.jsonl')]);
    await expect(page.getByText('This trace is cut off before the end')).toBeVisible();
    await expect(ui.result).toContainText('cut off before the server answered');
    await inspect([whole.tracePath()]);
    await expect(page.getByText('Trace, read-only')).toBeVisible();
    await expect(page.getByText('is cut off')).toHaveCount(0);
  },
);

test(
  'a call opens in the form though its trace has no list',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const cwd = scratchFolder(defer);
    const run = (...args: string[]) => runCli(args, defer, { cwd });
    await run('call', '--demo', '--trace', 'all.jsonl', 'echo', 'message=你好');
    await run('log', 'all.jsonl', '--filter', 'name:echo', '--export', 'some.jsonl');
    await inspect(['some.jsonl'], { cwd });
    await ui.rows('tools/call').click();
    await ui.button('Open in form').click();
    await expect(ui.field('message')).toHaveValue('你好');
    await expect(page.getByText('The trace has no list with its schema.')).toBeVisible();
  },
);

test(
  'a trace’s form has the arguments of the call beside it, also from a batch',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const { traceText } = await runCli(['list', '--demo', '--protocol', 'legacy'], defer);
    const lines = traceText().trim().split('\n').slice(0, -1);
    const record = (from: string, message: object) => {
      const { seq, time, run } = JSON.parse(lines.at(-1));
      const raw = JSON.stringify(message);
      lines.push(JSON.stringify({ seq: seq + 1, time: time + 1, run, from, kind: 'frame', raw }));
    };
    const call = (id: string) => ({
      jsonrpc: '2.0',
      id,
      method: 'tools/call',
      params: { name: 'echo', arguments: { message: id } },
    });
    const answer = (id: string) => ({
      jsonrpc: '2.0',
      id,
      result: { content: [{ type: 'text', text: id }] },
    });
    record('client', call('early'));
    record('server', answer('early'));
    record('client', [{ jsonrpc: '2.0', id: 'ping', method: 'ping' }, call('late')]);
    record('server', [{ jsonrpc: '2.0', id: 'ping', result: {} }, answer('late')]);
    await inspect(['t.jsonl'], { cwd: projectWith({ 't.jsonl': `${lines.join('\n')}\n` }, defer) });
    const expectShown = async (text: string) => {
      await expect(ui.result.locator('pre')).toHaveText(text);
      await expect(ui.field('message')).toHaveValue(text);
    };

    await ui.pick('echo');
    await expectShown('late');
    await ui.field('Earlier runs').selectOption({ index: 1 });
    await expectShown('early');
    await ui.rows('tools/call').last().click();
    await ui.button('Open in form').click();
    await expectShown('late');
    await ui.field('Earlier runs').selectOption({ index: 1 });
    await expectShown('early');
    await ui.field('Earlier runs').selectOption({ index: 0 });
    await ui.button('Clear').click();
    await expect(ui.field('message')).toHaveValue('');
    await ui.button('Restore arguments').click();
    await expectShown('late');
    await ui.button('Save as check').click();
    await expect(page.getByRole('dialog').getByLabel('Name')).toHaveValue(/echo/);
  },
);
