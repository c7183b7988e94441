import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cannedServer } from '../support/canned';
import { scratchFolder } from '../support/paths';
import { scriptedModel } from '../support/scripted-model';
import { expectAccessible } from './accessible';
import { expect, test } from './fixtures';

const FILE = 'mcp-inspect.evals.json';
const inputSchema = { type: 'object', properties: { taste: { type: 'string' } } };
const TOOLS = {
  'tools/list': {
    tools: [
      { name: 'choose_lunch', description: 'Picks one.', inputSchema },
      { name: 'order_food', description: 'For a user who wants food.', inputSchema },
    ],
  },
};
const GREETS = { name: 'greets', prompt: 'Hello', expect: { calls: [] } };
const HUNGRY = {
  name: 'hungry',
  prompt: '我有点饿',
  expect: { calls: [{ tool: 'choose_lunch' }] },
};
const fileOf = (...evals: object[]) => `// 我们的评测\n${JSON.stringify({ version: 1, evals })}`;

/** It picks the right tool only if the tool's description speaks of hunger. */
const byDescription = ({ body: { messages, tools } }) => {
  if (messages.at(-1).content.includes('Hello')) return { text: 'Hi.' };
  const name = tools[0].function.description.includes('hungry') ? 'choose_lunch' : 'order_food';
  return { reasoning: 'They want <b>food</b>.', calls: [[name, '{"taste":"辣"}']] };
};

test(
  'a small window scrolls to a case’s result only once it has one',
  { tag: '@extended' },
  async ({ page, inspect, ui, defer }) => {
    const { flags } = await scriptedModel(defer, byDescription);
    let reveals = 0;
    await page.exposeFunction('onReveal', () => reveals++);
    await page.addInitScript(
      `Element.prototype.scrollIntoView = (how) => how?.behavior === 'smooth' && onReveal()`,
    );
    await page.setViewportSize({ width: 800, height: 600 });
    await page.clock.install();
    await inspect([...flags, ...cannedServer(TOOLS, defer)], { cwd: scratchFolder(defer) });
    await ui.panel('Evals');
    await ui.button('New case').click();
    await page.getByRole('textbox', { name: 'Case as JSON' }).fill(JSON.stringify(GREETS));
    await page.clock.runFor(1000);
    expect(reveals).toBe(0);
    await ui.button('Run').click();
    await expect.poll(() => reveals).toBeGreaterThan(0);
  },
);

test(
  'a wrong turn becomes an eval, whose failure a tuned description mends',
  { tag: '@extended' },
  async ({ page, context, inspect, ui, defer }) => {
    const cwd = scratchFolder(defer);
    const path = join(cwd, 'own.json');
    const { flags } = await scriptedModel(defer, byDescription);
    await inspect(['--evals', path, ...flags, ...cannedServer(TOOLS, defer)], { cwd });
    await ui.panel('Chat');
    await page.getByRole('textbox', { name: 'Chat message' }).fill('我有点饿');
    await ui.button('Send').click();
    await expect(ui.button('Allow')).toBeVisible();
    await ui.button('Stop').click();
    await ui.button('Save as eval').click();
    await expect(ui.field('Arguments 1')).toHaveValue('{"taste":"辣"}');
    await expect(page.getByRole('dialog')).not.toContainText('is a tool of');
    await ui.field('Tool 1').selectOption('choose_lunch');
    await ui.field('Arguments 1').fill('{taste');
    await ui.button('Save').click();
    await expect(page.getByRole('dialog')).toContainText('must be a JSON object');
    await ui.field('Arguments 1').fill('');
    writeFileSync(path, fileOf(GREETS));
    await ui.button('Save').click();
    await ui.button('Saved. Open in Evals').click();
    await expect(ui.options('Evals')).toHaveText([/^greets/, /^我有点饿/]);
    expect(readFileSync(path, 'utf8')).toContain('// 我们的评测');

    const rows = page.getByRole('table', { name: 'Eval results' }).getByRole('row');
    await ui.field('Runs').fill('5');
    await ui.button('Run all').click();
    await expect(rows).toHaveText([
      /1 of 2 cases passed/,
      /passed\s+5\/5 57–100%\s+100 in, 20 out/,
      /failed\s+0\/5 0–43%/,
    ]);
    await ui.button('我有点饿').click();
    for (const text of ['5 runs failed', 'Picks one.', 'who wants food', 'They want <b>food</b>.'])
      await expect(ui.result).toContainText(text);
    await ui.button('Open the conversation').click();
    await expect(page.getByRole('log', { name: 'Conversation' })).toContainText('order_food');
    await ui.button('Back to the result').click();

    await ui.button('Tune choose_lunch').click();
    await page.getByRole('textbox', { name: 'Tuned description' }).fill('For a hungry user.');
    await page.keyboard.press('Escape');
    await ui.button('Tune choose_lunch').click();
    await ui.button('Apply and run all').click();
    const compared = /failed\s+0\/5.*passed when tuned ▲ better 5\/5/;
    await expect(rows.last()).toHaveText(compared);
    await expect(rows.first()).toContainText('tuned, not the server’s own');
    await expectAccessible(page);

    const second = await context.newPage();
    defer(() => second.close());
    await second.goto(page.url());
    const secondRow = second.getByRole('table', { name: 'Eval results' }).getByRole('row').last();
    await expect(secondRow).toHaveText(compared);
    await ui.tab('Cases').click();
    await expect(ui.options('Evals')).toHaveText([/^greets passed/, /^我有点饿 failed/]);
    await ui.button('Restart').click();
    await expect(secondRow).toHaveText(/outdated.*outdated/);
  },
);

test('cases are edited, stopped and outdated, and errors never pass @extended', async ({
  page,
  inspect,
  ui,
  defer,
}) => {
  const cwd = scratchFolder(defer);
  const path = join(cwd, FILE);
  let isStalled = false;
  const { flags, requests } = await scriptedModel(defer, (request, response) => {
    if (request.body.model !== 'unpaid') return isStalled ? undefined : byDescription(request);
    response.writeHead(402).end('{"error":{"message":"Insufficient Balance"}}');
  });
  await inspect([...flags, '--model', 'unpaid', ...cannedServer(TOOLS, defer)], { cwd });
  await ui.panel('Evals');
  await expect(page.getByText('There are none yet.')).toBeVisible();

  const alert = page.getByRole('alert').filter({ hasText: /./ });
  const editor = page.getByRole('textbox', { name: 'Case as JSON' });
  await ui.button('New case').click();
  await ui.button('Run').click();
  await expect(alert).toContainText('must not be blank');
  await editor.fill(JSON.stringify(GREETS));
  await ui.button('Run').click();
  await expect(ui.options('Evals')).toHaveText([/unsaved\s*passed/]);
  await ui.button('Save').click();
  await expect(ui.options('Evals')).toHaveText([/^greets passed/]);

  const misfit = { ...HUNGRY, name: 'misfit', expect: { calls: [{ tool: 'choose_lunc' }] } };
  await ui.button('Run').click();
  await expect.poll(() => requests.length).toBe(2);
  writeFileSync(path, fileOf({ ...GREETS, prompt: 'Hello!' }, misfit));
  await expect(ui.options('Evals')).toHaveText([/^greets outdated/, /^misfit/]);
  await expect(ui.result).toContainText('The case has changed');

  const rows = page.getByRole('table', { name: 'Eval results' }).getByRole('row');
  await page.getByRole('checkbox', { name: 'and unpaid' }).check();
  await ui.field('Runs').fill('20');
  await ui.button('Run all').click();
  await expect(rows.nth(1)).toHaveText(/passed\s+20\/20.*error\s+\d+ errors \d+ not run/);
  await expect(rows.nth(2)).toHaveText(/invalid.*invalid/);
  await expect(alert).toContainText('The other runs of unpaid were skipped.');

  isStalled = true;
  await page.getByRole('checkbox', { name: 'and unpaid' }).uncheck();
  await ui.button('Run all').click();
  await expect(page.getByText('0 of 20 runs')).toBeVisible();
  await page.reload();
  await ui.button('Stop').click();
  await expect(page.getByText('Only the runs that had ended are counted.')).toBeVisible();
  await expect(rows.nth(1)).toContainText('20/20');
  await ui.button('Run all').click();
  await expect(page.getByText('0 of 20 runs')).toBeVisible();
  await ui.button('Restart').click();
  await expect(page.getByText('because the server was restarted')).toBeVisible();
  await expect(rows.nth(1)).toHaveText(/outdated.*outdated/);

  await ui.button('misfit').click();
  await expect(ui.result).toContainText('choose_lunch');
  await ui.button('Delete').click();
  await expect.poll(() => readFileSync(path, 'utf8')).not.toContain('misfit');
  await expect(ui.result).toContainText('Run the case to see');
  writeFileSync(path, '{"version":1,"evals":[{');
  await expect(alert).toContainText('The evals file cannot be read.');
  await expect(ui.button('Run all')).toBeDisabled();
});
