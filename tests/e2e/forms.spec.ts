import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { doublingDefinitions } from '../support/canned';
import { scratchFolder } from '../support/paths';
import { expect, test, toolWith } from './fixtures';

const STRING = { type: 'string' };
const NULL = { type: 'null' };
const object = (properties, required: string[] = []) => ({ type: 'object', properties, required });
const PET = object({ name: STRING }, ['name']);

test('references give real nested fields, labelled by key', async ({ page, inspectCanned, ui }) => {
  const properties = {
    pet: { $ref: '#/$defs/Pet' },
    old: { $ref: '#/definitions/Pet' },
    wrapped: { allOf: [{ $ref: '#/$defs/Pet' }] },
    noted: { $ref: '#/$defs/Pet', description: 'Beside the reference' },
  };
  await inspectCanned(
    toolWith(properties, {
      required: Object.keys(properties),
      $defs: { Pet: PET },
      definitions: { Pet: PET },
    }),
  );
  for (const key of Object.keys(properties)) await ui.field(`${key}.name`).fill(key);
  await expect(page.getByText('Beside the reference')).toBeVisible();
  await ui.expectSent(
    '{"pet":{"name":"pet"},"old":{"name":"old"},"wrapped":{"name":"wrapped"},"noted":{"name":"noted"}}',
  );
});

test('a recursive schema grows one level per click', async ({ inspectCanned, ui }) => {
  const kids = { type: 'array', items: { $ref: '#' } };
  await inspectCanned(toolWith({ kids }, { required: ['kids'] }));
  await ui.button('+ Add item to kids').click();
  await expect(ui.button('+ Add item to kids.0.kids.0.kids')).toHaveCount(0);
  await ui.button('+ Add item to kids.0.kids').click();
  await ui.expectSent('{"kids":[{"kids":[{"kids":[]}]}]}');
  await ui.button('remove kids.0').click();
  await ui.expectSent('{"kids":[]}');
});

test('what is untouched is left out, and its default is shown', async ({
  page,
  inspectCanned,
  ui,
}) => {
  await inspectCanned(
    toolWith({
      city: { anyOf: [STRING, NULL], default: null },
      text: { ...STRING, default: 'hi' },
      list: { type: 'array', items: STRING, default: ['x'] },
      speed: { enum: ['slow', 'fast'], default: 'slow' },
      gift: { type: 'boolean', default: true },
      billing: { anyOf: [object({ zip: { type: ['string', 'null'], default: null } }), NULL] },
    }),
  );
  await expect(ui.field('text')).toHaveAttribute('placeholder', 'not sent · default "hi"');
  await expect(ui.field('speed').locator(':checked')).toHaveText('not sent · default "slow"');
  await expect(page.getByText('not sent · default ["x"]')).toBeVisible();
  await expect(page.getByText('not sent · default true')).toBeVisible();
  await ui.expectSent('{}');
  await ui.field('city').fill('Oslo');
  await ui.button('false gift').click();
  await ui.button('Add billing').click();
  await ui.expectSent('{"city":"Oslo","gift":false,"billing":{}}');
});

test(
  'absent, null, "" and "null" can each be reached from each other, and look different',
  { tag: '@extended' },
  async ({ inspectCanned, ui }) => {
    await inspectCanned(toolWith({ x: { type: ['string', 'null'] } }));
    const box = ui.field('x');
    const states = [
      { sent: '{}', placeholder: 'not sent', reach: () => ui.button('unset x').click() },
      { sent: '{"x":null}', placeholder: 'null', reach: () => ui.button('null x').click() },
      {
        sent: '{"x":""}',
        placeholder: /empty/,
        reach: async () => ((await box.inputValue()) ? box.clear() : ui.button('empty x').click()),
      },
      { sent: '{"x":"null"}', placeholder: /./, reach: () => box.fill('null') },
    ];
    // This order takes each of the twelve steps between two states once.
    for (const index of [1, 0, 2, 0, 3, 1, 2, 1, 3, 2, 3, 0]) {
      await states[index].reach();
      await expect(box).toHaveAttribute('placeholder', states[index].placeholder);
      await ui.expectSent(states[index].sent);
    }
  },
);

test('a select keeps the JSON type, and a string stays a string', async ({ inspectCanned, ui }) => {
  await inspectCanned(
    toolWith({
      n: { enum: [1, 2] },
      maybe: { anyOf: [{ enum: ['a'] }, NULL] },
      titled: {
        oneOf: [
          { const: 10, title: 'Ten' },
          { const: '10', title: 'Text' },
        ],
      },
      many: { type: 'array', items: { enum: ['x', 'y', 3] } },
      zip: STRING,
      word: STRING,
    }),
  );
  await ui.field('n').selectOption('2');
  await ui.field('maybe').selectOption('null');
  await ui.field('titled').selectOption('Text ("10")');
  await ui.field('many').getByLabel('3').check();
  await ui.field('many').getByLabel('x').check();
  await ui.field('zip').fill('10001');
  await ui.field('word').fill('true');
  await ui.expectSent(
    '{"n":2,"maybe":null,"titled":"10","many":[3,"x"],"zip":"10001","word":"true"}',
  );
});

test('numbers keep their digits in the form, on the wire, in History, in an export and when sent again', async ({
  page,
  inspectCanned,
  ui,
}) => {
  const cli = await inspectCanned(toolWith({ id: { type: 'integer' }, price: { type: 'number' } }));
  await ui.field('id').fill('9007199254740993');
  await ui.field('price').pressSequentially('2.');
  await expect(ui.field('price')).toHaveValue('2.');
  await ui.field('price').pressSequentially('50');
  await ui.expectSent('{"id":9007199254740993,"price":2.50}');
  await ui.rows('tools/call').click();
  await expect(ui.detail).toContainText('"id": 9007199254740993');
  expect(cli.traceText()).toContain('\\"id\\":9007199254740993');

  await ui.button('Clear').click();
  await ui.expectSent('{}');
  await ui.field('Earlier runs').selectOption({ index: 1 });
  await ui.button('Restore arguments').click();
  await expect(ui.field('price')).toHaveValue('2.50');
  await page.reload();
  await ui.expectSent('{"id":9007199254740993,"price":2.50}');

  const exported = await ui.exported('The whole trace');
  expect(exported).toContain('{\\"id\\":9007199254740993,\\"price\\":2.50}');
  await ui.rows('tools/call').last().click();
  await ui.button('Edit and resend').click();
  await ui.button('Send').click();
  await expect(page.getByRole('region', { name: 'Answer' })).toContainText(
    /9007199254740993.*2\.50/,
  );
});

test('Form and JSON edit one value, and broken JSON stays as typed', async ({
  page,
  inspectCanned,
  ui,
}) => {
  await inspectCanned(
    toolWith({ name: STRING, list: { type: 'array', items: { type: 'integer' } } }),
  );
  await ui.tab('JSON').click();
  await ui.editor.fill('[7,8]');
  await ui.editor.press('End');
  await ui.editor.press('Backspace');
  await expect(ui.editor).toHaveText('[7,8');
  await expect(page.getByText(/^Not valid JSON/)).toBeVisible();
  await ui.tab('Form').click();
  await ui.button('Run').click();
  await expect(ui.editor).toHaveText('[7,8');
  await expect(ui.rows('tools/call')).toHaveCount(0);

  await ui.editor.fill('{"list":[7],"name":{"wrong":1},"unknown":{"k":1.0}}');
  await ui.tab('Form').click();
  await expect(ui.field('unknown.k')).toHaveValue('1.0');
  await ui.field('list.0').fill('8');
  await ui.field('name').fill('{"edited":');
  await expect(page.getByText(/^Not valid JSON/)).toBeVisible();
  await ui.field('name').fill('{"edited":2}');
  await ui.expectSent('{"name":{"edited":2},"list":[8],"unknown":{"k":1.0}}');
  await ui.tab('Schema').click();
  await expect(page.getByRole('tree', { name: 'Definition' })).toContainText('"inputSchema"');
});

test(
  'mixed unions, maps, tuples and discriminated unions have real controls',
  { tag: '@extended' },
  async ({ page, inspectCanned, ui }) => {
    const animal = (kind: string, more) =>
      object({ kind: { const: kind, default: kind }, ...more });
    await inspectCanned(
      toolWith({
        key: { anyOf: [{ type: 'integer' }, STRING] },
        counts: { type: 'object', additionalProperties: { type: 'integer' } },
        tags: { anyOf: [{ type: 'array', items: STRING }, NULL] },
        pair: { type: 'array', prefixItems: [STRING, { type: 'boolean' }] },
        pet: {
          oneOf: [animal('cat', { lives: { type: 'integer' } }), animal('dog', { trick: STRING })],
        },
      }),
    );
    await ui.field('key').pressSequentially('-7');
    await ui.field('New key of counts').fill('茶');
    await ui.field('New key of counts').press('Enter');
    await ui.field('counts.茶').fill('3');
    await ui.button('+ Add item to tags').click();
    await ui.field('tags.0').fill('t');
    await ui.button('+ Add item to pair').click();
    await ui.field('pair.1').check();
    await ui.field('pet').selectOption('dog');
    await ui.field('pet.trick').fill('sit');
    await expect(page.locator('[data-json]')).toHaveCount(0);
    const rest = '"counts":{"茶":3},"tags":["t"],"pair":["",true]';
    await ui.expectSent(`{"key":-7,${rest},"pet":{"kind":"dog","trick":"sit"}}`);
    await ui.field('Type of key').selectOption('string');
    await ui.field('pet').selectOption('cat');
    await ui.expectSent(`{"key":"-7",${rest},"pet":{"kind":"cat"}}`);
  },
);

test('doubly nullable and contradictory schemas', async ({ page, inspectCanned, ui }) => {
  await inspectCanned(
    toolWith({
      twice: { anyOf: [{ anyOf: [STRING, NULL], description: 'The inner words' }, NULL] },
      never: { type: 'string', anyOf: [STRING, NULL] },
      remote: { $ref: 'https://example.com/schema.json' },
    }),
  );
  await expect(page.getByText('The inner words')).toBeVisible();
  await expect(page.getByText('It cannot be null')).toBeVisible();
  await expect(ui.button('null never')).toHaveCount(0);
  await expect(page.getByText(/is never fetched/)).toBeVisible();
  await expect(page.getByRole('textbox', { name: /^twice/ })).toHaveCount(1);
  await expect(ui.field('Type of twice')).toHaveCount(0);
  await ui.button('null twice').click();
  await ui.field('never').fill('x');
  await ui.field('remote').fill('[1]');
  await ui.expectSent('{"twice":null,"never":"x","remote":[1]}');
});

test('validation warns at the field, and never blocks', async ({ page, inspectCanned, ui }) => {
  await inspectCanned(
    toolWith(
      { qty: { type: 'integer', minimum: 1 }, n: { type: 'number' }, who: STRING },
      { required: ['who'] },
    ),
  );
  await ui.field('qty').fill('0');
  await ui.field('n').fill('abc');
  await expect(ui.field('qty')).toHaveAccessibleDescription('must be at least 1');
  await expect(page.getByText('must be a number, but is the string "abc"')).toBeVisible();
  await expect(ui.field('who')).toHaveAttribute('aria-invalid', 'false');
  await ui.expectSent('{"qty":0,"n":"abc"}');
  await expect(ui.field('who')).toHaveAttribute('aria-invalid', 'true');
});

test(
  'a pattern that backtracks without end leaves the form working',
  { tag: '@extended' },
  async ({ page, inspectCanned, ui }) => {
    await inspectCanned(toolWith({ x: { ...STRING, pattern: '^(a+)+$' } }));
    await ui.field('x').fill(`${'a'.repeat(60)}!`);
    await ui.expectSent(`{"x":"${'a'.repeat(60)}!"}`);
    await expect(page.getByText(/were not checked/)).toBeVisible();
    await ui.field('x').fill('b');
    await expect(page.getByText('must match /^(a+)+$/')).toBeVisible();
  },
);

test(
  'references that double forty times leave the form working',
  { tag: '@extended' },
  async ({ page, inspectCanned, ui }) => {
    await inspectCanned(
      toolWith({ x: STRING, a: { $ref: '#/$defs/d0' } }, { $defs: doublingDefinitions() }),
    );
    await ui.tab('JSON').click();
    await ui.editor.fill('{"a":1}');
    await ui.tab('Form').click();
    await ui.field('x').fill('typed');
    await ui.expectSent('{"x":"typed","a":1}');
    await expect(page.getByText(/were not checked/)).toBeVisible();
  },
);

test('Ctrl+Enter runs, but not while composing; Enter makes the box grow', async ({
  inspectCanned,
  ui,
}) => {
  await inspectCanned(toolWith({ text: STRING }));
  const box = ui.field('text');
  await box.fill('ni');
  const height = (await box.boundingBox()).height;
  for (const ctrlKey of [false, true])
    await box.dispatchEvent('keydown', { key: 'Enter', isComposing: true, ctrlKey });
  await box.press('Enter');
  expect((await box.boundingBox()).height).toBeGreaterThan(height);
  await box.press('Control+Enter');
  await expect(ui.result).toContainText('"text": "ni\\n"');
  await expect(ui.rows('tools/call')).toHaveCount(1);
});

test(
  'base64 comes from a file, and a date from the clock',
  { tag: '@extended' },
  async ({ page, inspectCanned, ui }) => {
    await page.clock.setFixedTime(new Date(2026, 11, 25, 12));
    await inspectCanned(
      toolWith({
        data: { ...STRING, contentEncoding: 'base64' },
        day: { ...STRING, format: 'date' },
      }),
    );
    const choosing = page.waitForEvent('filechooser');
    await ui.button('file data').click();
    await (
      await choosing
    ).setFiles({
      name: 'a.bin',
      mimeType: 'application/octet-stream',
      buffer: Buffer.from([0, 255, 1]),
    });
    await expect(ui.field('data')).toHaveValue('AP8B');
    await ui.button('now day').click();
    await ui.expectSent('{"data":"AP8B","day":"2026-12-25"}');
  },
);

test(
  'files that together pass the frame limit are not sent, and the page stays connected',
  { tag: '@large' },
  async ({ page, inspectCanned, ui, defer }) => {
    test.slow();
    const patiently = expect.configure({ timeout: 60_000 });
    const data = { ...STRING, contentEncoding: 'base64' };
    await inspectCanned(toolWith({ a: data, b: data }));
    const file = join(scratchFolder(defer), 'large.bin');
    writeFileSync(file, Buffer.alloc(49 << 20));
    for (const name of ['a', 'b']) {
      const choosing = page.waitForEvent('filechooser');
      await ui.button(`file ${name}`).click();
      await (await choosing).setFiles(file);
      await patiently(ui.button(`unset ${name}`)).toBeVisible();
    }
    await ui.button('Run').click();
    await patiently(page.getByText('frame limit of 128 MiB, and was not sent')).toBeVisible();
    for (const name of ['a', 'b']) await ui.button(`unset ${name}`).click();
    await ui.expectSent('{}');
  },
);

test(
  'a template is expanded exactly, and a resource is read exactly as listed',
  { tag: '@extended' },
  async ({ inspectCanned, ui }) => {
    await inspectCanned({
      'resources/list': { resources: [{ name: 'info', uri: 'info://' }] },
      'resources/templates/list': {
        resourceTemplates: [{ name: 'doc', uriTemplate: 'n://d/{id}{?v}' }],
      },
    });
    await ui.panel('Resources');
    await ui.pick('info');
    await expect(ui.result).toContainText('read <info://>');
    await ui.pick('doc');
    await ui.field('id').fill('a/b');
    await ui.field('v').fill('1');
    await ui.field('v').clear();
    await ui.button('Run').click();
    await expect(ui.result).toContainText('read <n://d/a%2Fb>');
  },
);

test(
  "prompt arguments and template variables offer the server's completions",
  { tag: '@extended' },
  async ({ page, open, ui }) => {
    await open(['--demo']);
    await ui.panel('Prompts');
    await ui.field('order').pressSequentially('10');
    await page.getByRole('option', { name: '1001' }).click();
    await expect(ui.field('order')).toHaveValue('1001');

    await ui.panel('Resources');
    await ui.pick('order');
    await ui.field('id').fill('1');
    await expect(ui.options('Suggestions')).toHaveText(['1001']);
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await expect(ui.field('id')).toHaveValue('1001');
  },
);

test("a tool's title, annotations and Markdown description; faulty tools are listed and marked", async ({
  page,
  inspectCanned,
  ui,
}) => {
  const described = {
    title: 'Wipe all',
    description: 'Is **final**.\nSecond line',
    annotations: { destructiveHint: true, idempotentHint: true },
  };
  const twin = { name: 'twin', inputSchema: { type: 'object' } };
  await inspectCanned({
    'tools/list': {
      tools: [{ name: 'wipe', inputSchema: {}, ...described }, { name: 'bare' }, twin, twin],
    },
  });
  await expect(ui.options('Tools')).toHaveText([
    /^wipe destructive/,
    'bare ● 2',
    'twin ▲ 3',
    'twin ▲ 3',
  ]);
  await expect(page.getByRole('main')).toContainText('Wipe alldestructiveidempotent');
  const description = page.locator('p', { has: page.locator('strong') });
  await expect(description).toHaveJSProperty('innerText', 'Is **final**.\nSecond line');
  await ui.pick('bare');
  await expect(page.getByRole('alert').filter({ hasText: 'missing-schema' })).toBeVisible();
  await ui.expectSent('{}');
  await ui.options('Tools').last().click();
  await expect(ui.options('Tools').last()).toHaveAttribute('aria-selected', 'true');
  await expect(page.getByRole('main')).toContainText('repeated-name');
});

test(
  'adding a part invents no number, and puts the cursor in it',
  { tag: '@extended' },
  async ({ page, inspectCanned, ui }) => {
    await inspectCanned(
      toolWith({
        list: { type: 'array', items: { type: 'integer' } },
        map: { additionalProperties: { type: 'integer' } },
        key: { type: ['string', 'number'] },
      }),
    );
    await ui.button('+ Add item to list').click();
    await expect(ui.field('list.0')).toBeEmpty();
    await page.keyboard.type('5');
    await ui.field('New key of map').fill('a"b');
    await page.keyboard.press('Enter');
    await page.keyboard.type('7');
    await ui.field('key').fill('abc');
    await ui.field('Type of key').selectOption('number');
    await ui.expectSent('{"list":[5],"map":{"a\\"b":7}}');
    await ui.field('Type of key').selectOption('string');
    await expect(ui.field('key')).toHaveValue('abc');
  },
);

test('Fill example can be undone, and a key that the schema lacks is marked', async ({
  page,
  inspectCanned,
  ui,
}) => {
  await inspectCanned(toolWith({ query: STRING }));
  await ui.tab('JSON').click();
  await ui.editor.fill('{"q":"mine"}');
  await ui.tab('Form').click();
  await ui.button('Fill example').click();
  await expect(ui.field('query')).toHaveValue('example query');
  await ui.button('Undo').click();
  await expect(ui.field('q')).toHaveValue('mine');
  await expect(page.getByText('not in the schema')).toBeVisible();
});

test('the model view shows a tool, or the whole list, as each API receives it', async ({
  page,
  inspectCanned,
  ui,
}) => {
  await inspectCanned(toolWith({ city: { type: 'string' } }, {}, { description: '查询天气' }));
  await ui.tab('Model view').click();
  const view = page.getByRole('tree', { name: 'What the model receives' });
  await expect(view).toContainText(/"function".*查询天气.*"parameters"/);
  await expect(page.getByText(/≈ \d+ tokens \(an estimate\)/)).toBeVisible();
  await ui.field('API').selectOption('Anthropic');
  await ui.field('Whole list').check();
  await expect(view).toContainText(/^\W*\[.*"input_schema"/);
});
