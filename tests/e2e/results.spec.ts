import { statSync } from 'node:fs';
import { expect, faulty, test, toolWith } from './fixtures';

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const SILENCE = 'UklGRigAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YQQAAAAAAAAA';
const text = (content: string) => ({ content: [{ type: 'text', text: content }] });

async function downloadedBytes(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  return statSync(await download.path()).size;
}

test('escaped text is shown as characters, and Raw keeps the escapes', async ({
  inspectCanned,
  ui,
}) => {
  await inspectCanned({
    'tools/call':
      '{"content":[{"type":"text","text":"\\u4f60\\u597d"},{"type":"text","text":"{\\"k\\": \\"\\\\u4e16\\"}"}]}',
  });
  await ui.button('Run').click();
  await expect(ui.result).toContainText(/你好.*"k": "世"/);
  await ui.tab('Raw', ui.result).click();
  await expect(ui.result).toContainText('"text":"\\u4f60\\u597d"');
});

test('every kind of content', async ({ page, inspectCanned, ui }) => {
  const content = [
    { type: 'text', text: '# Title' },
    { type: 'image', mimeType: 'image/png', data: PIXEL },
    { type: 'audio', mimeType: 'audio/wav', data: SILENCE },
    { type: 'resource', resource: { uri: 'n://note', text: 'embedded words' } },
    { type: 'resource', resource: { uri: 'n://blob', blob: 'AAEC' } },
    { type: 'hologram', depth: 3 },
    { type: 'image', mimeType: 'image/png', data: 'data:image/png;base64,AAAA' },
    { type: 'resource_link', name: 'Linked', uri: 'n://unlisted' },
  ];
  await inspectCanned({ 'tools/call': { content } });
  await ui.button('Run').click();
  await ui.button('Markdown').first().click();
  await expect(ui.result.getByRole('heading', { name: 'Title' })).toBeVisible();
  await expect(ui.result.getByRole('img', { name: 'image/png' })).toHaveJSProperty(
    'naturalWidth',
    1,
  );
  await expect(ui.result.locator('audio')).toHaveJSProperty('error', null);
  await expect(ui.result).toContainText(/embedded words.*"hologram".*"depth": 3.*not valid base64/);
  expect(await downloadedBytes(page, ui.button('Download').nth(4))).toBe(3);
  await ui.button('n://unlisted').click();
  await expect(ui.result).toContainText('read <n://unlisted>');
});

test('the JSON tree is virtual, searches, keeps digits, and copies a value or a path', async ({
  page,
  context,
  inspectCanned,
  ui,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const rows = Array.from(
    { length: 20_000 },
    (_, index) => `{"n":${index === 15_000 ? '9007199254740993' : index}}`,
  );
  await inspectCanned({
    'tools/call': `{"content":[],"structuredContent":{"rows":[${rows.join()}]}}`,
  });
  await ui.button('Run').click();
  await expect(ui.result).toContainText('[ 20,000 items ]');
  await ui.result.getByPlaceholder('Find').fill('740993');
  await expect(ui.result.getByRole('treeitem', { selected: true })).toHaveText(
    '"n": 9007199254740993',
  );
  await expect(ui.result.getByRole('treeitem', { selected: true })).toBeInViewport();
  expect(await ui.result.getByRole('treeitem').count()).toBeLessThan(200);

  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await ui.button('Copy path').click();
  await expect.poll(clipboard).toBe('/rows/15000/n');
  await ui.button('Copy value').click();
  await expect.poll(clipboard).toBe('9007199254740993');
});

test('isError, a JSON-RPC error and a transport failure each say what they are', async ({
  open,
  inspectCanned,
  ui,
}) => {
  await inspectCanned({ 'tools/call': { ...text('No such city'), isError: true } });
  await ui.button('Run').click();
  await expect(ui.result).toContainText(/The tool reported an error.*No such city/);
  await expect(ui.rows('tools/call')).toContainText('tool error');

  await inspectCanned({
    'tools/call': { code: -32602, message: 'Bad params', data: { hint: 'try again' } },
  });
  await ui.button('Run').click();
  await expect(ui.result).toContainText(
    /JSON-RPC error.*Bad params \(code -32602\).*"hint": "try again"/,
  );

  await open(faulty('glued'));
  await ui.button('Run').click();
  await expect(ui.result).toContainText(/failed.*Stray output on stdout corrupted the response/);
});

test('a result that breaks its outputSchema is shown, with the path at fault, and its row is not ok', async ({
  inspectCanned,
  ui,
}) => {
  const outputSchema = { type: 'object', properties: { total: { type: 'number' } } };
  await inspectCanned({
    ...toolWith({}, {}, { outputSchema }),
    'tools/call': { ...text('Stored'), structuredContent: { total: '18.00' } },
  });
  await ui.button('Run').click();
  await expect(ui.result.getByRole('alert')).toContainText(
    /\/total must be a number, but is the string "18.00".*what the server returns/,
  );
  await expect(ui.result).toContainText('Stored');
  await expect(ui.rows('tools/call')).toContainText('problem');
  await ui.tab('Structured').click();
  await expect(ui.result.getByRole('tree')).toContainText('"total": "18.00"');
});

test.describe('large results are shown with their size and a download, and the page goes on', () => {
  const image = Buffer.concat([Buffer.from(PIXEL, 'base64'), Buffer.alloc(12e6)]);
  const cases = {
    'a 12 MB image': () => [
      { content: [{ type: 'image', mimeType: 'image/png', data: image.toString('base64') }] },
      '12 MB',
      image.length,
    ],
    'a 50 MB text': () => [text('x'.repeat(50e6)), '50 MB', 50e6],
    '200,000 lines': () => [text('line\n'.repeat(200_000)), '1.2 MB', 1e6],
  };
  for (const [name, make] of Object.entries(cases)) {
    test(
      name,
      { tag: name.includes('50 MB') ? '@large' : '@extended' },
      async ({ page, inspectCanned, ui }) => {
        const [result, size, bytes] = make();
        await inspectCanned({ 'tools/call': result });
        await ui.button('Run').click();
        await expect(ui.result).toContainText(size);
        await expect(
          ui.result
            .getByRole('img', { name: 'image/png' })
            .or(ui.result.getByText(/^(x+|line)$/))
            .first(),
        ).toBeVisible();
        expect(await downloadedBytes(page, ui.button('Download'))).toBe(bytes);
        expect(await ui.result.locator('*').count()).toBeLessThan(300);
        await ui.button('Ping').click();
        await expect(ui.rows(/ping.*ok/)).toHaveCount(1);
      },
    );
  }
});
