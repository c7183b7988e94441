import { testServer } from '../support/paths';
import { expect, test, toolWith } from './fixtures';

test('descriptions, names and results are shown as they were sent', async ({
  page,
  inspectCanned,
  ui,
}) => {
  const description = String.raw`Finds '**/*.ext' by ^\d+\.\d+$ in \\server\share. 价格*数量*折扣 &amp;
    - __unit__ **now**`;
  const resource = (uri: string, mimeType: string, body: object) => ({
    type: 'resource',
    resource: { uri, mimeType, ...body },
  });
  const content = [
    { type: 'text', text: '{"2024":1,"10":2,"a":1,"a":2}', annotations: { audience: ['user'] } },
    resource('n://list', 'text/markdown', { text: '- outer\n  - inner' }),
    resource(encodeURI('n://说明.txt'), 'text/plain', {
      blob: Buffer.from('你好').toString('base64'),
    }),
  ];
  await inspectCanned({
    ...toolWith(
      { 'a\u202Eb': { type: 'string', format: 'date', description } },
      {},
      { description },
    ),
    'tools/call': `{"content":${JSON.stringify(content)},"structuredContent":{"b":1,"2":2,"b":3}}`,
    'prompts/list': { prompts: [{ name: 'review' }] },
    'prompts/get': { description: 'Reviews *.py\u200B', messages: [] },
  });
  const descriptions = page.locator('p', { has: page.locator('strong') });
  await expect(descriptions).toHaveCount(2);
  expect(await descriptions.allInnerTexts()).toEqual([description, description]);
  await ui.field('a\u202Eb').fill('1/2/2026');
  await expect(page.getByRole('main')).toContainText(/a<U\+202E>b.*YYYY-MM-DD/s);

  await ui.button('Run').click();
  await expect(ui.result).toContainText(/audience: user.*"2024": 1,"10": 2,"a": 1,"a": 2.*你好/s);
  await expect(ui.result.locator('li li')).toHaveText('inner');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    ui.button('Download').last().click(),
  ]);
  expect(download.suggestedFilename()).toBe('说明.txt');
  await ui.tab('Structured').click();
  await expect(ui.result).toContainText('"b": 1,"2": 2,"b": 3');
  await ui.rows('tools/call').click();
  await ui.tab('Response').click();
  await expect(ui.detail).toContainText('"b": 1,"2": 2,"b": 3');

  await ui.panel('Prompts');
  await ui.run('review');
  await expect(ui.result).toContainText('Reviews *.py<U+200B>');
});

test(
  'a double-click counts once, and no button moves under the pointer',
  { tag: '@extended' },
  async ({ page, open, ui }) => {
    await open([testServer('asks.js')]);
    await ui.panel('Client');
    await ui.field('Folder or URI').fill('/lab');
    await ui.button('Add root').dblclick({ delay: 60 });
    await expect(page.getByRole('list', { name: 'Roots' })).toContainText('file:///lab');

    await ui.panel('Tools');
    const ask = (message: string) => ({ method: 'elicitation/create', params: { message } });
    await ui.tab('JSON').click();
    await ui.editor.fill(JSON.stringify({ requests: [ask('First?'), ask('Second?')] }));
    const place = await ui.button('Fill example').boundingBox();
    await ui.button('Run').dblclick();
    await ui.button('Accept').dblclick({ delay: 60 });
    await expect(ui.question).toContainText('Second?');
    expect(await ui.button('Fill example').boundingBox()).toEqual(place);
    await ui.button('Decline').click();
    await expect(ui.result).toContainText(/"accept".*"decline"/);
    await expect(ui.rows('tools/call')).toHaveCount(1);

    await ui.button('Run').click();
    await ui.button('Cancel').dblclick({ delay: 60 });
    await expect(ui.rows('tools/call')).toHaveCount(2);
    await expect(ui.editor).toContainText('First?');
  },
);

test(
  'a field that is not JSON stops Run, from any tab and after a reload',
  { tag: '@extended' },
  async ({ page, inspectCanned, ui }) => {
    await inspectCanned(toolWith({ data: { $ref: '#/missing' }, name: { type: 'string' } }));
    await ui.field('data').fill('{"a":1}');
    await ui.field('data').fill('{"a":2,}');
    await ui.field('name').fill('x');
    await page.reload();
    await ui.tab('Schema').click();
    await ui.button('Run').click();
    await expect(page.getByText('Nothing was sent, because data is not valid JSON.')).toBeVisible();
    await expect(ui.field('data')).toBeFocused();
    await expect(ui.field('data')).toHaveValue('{"a":2,}');
    await ui.field('data').fill('{"a":2}');
    await ui.expectSent('{"data":{"a":2},"name":"x"}');
  },
);

test(
  'an enum of 100,000 values is a list to search',
  { tag: '@extended' },
  async ({ page, inspectCanned, ui }) => {
    const values = Array.from({ length: 100_000 }, (_, index) => `city-${index}`);
    await inspectCanned(toolWith({ city: { enum: values } }));
    await ui.field('city').click();
    await expect(ui.options('Choices').nth(1)).toHaveText('city-0');
    expect(await page.locator('*').count()).toBeLessThan(2000);
    await ui.field('city').fill('y-9999');
    await expect(ui.options('Choices')).toHaveCount(11);
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await ui.expectSent('{"city":"city-99990"}');
    await ui.field('city').fill('54321');
    await ui.options('Choices').click();
    await ui.expectSent('{"city":"city-54321"}');
  },
);
