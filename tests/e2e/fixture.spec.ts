import { join } from 'node:path';
import { expect, test, testChecks, testEvals } from '../../dist/playwright.cjs';
import { sdkServer, testServer } from '../support/paths';
import { hasPython, NO_PYTHON } from '../support/python';
import { scriptedModel } from '../support/scripted-model';
import { lunchModel } from '../support/lunch-model';

for (const era of ['legacy', 'modern']) {
  test.describe(`a ${era} server's questions`, () => {
    test.use({ mcpServer: sdkServer(`interactive-${era}`) });

    test('are declined until the test supplies answers', async ({ mcp }) => {
      const said = async (tool: string) => (await mcp.callTool(tool)).content[0].text;
      expect(await said('ask_form')).toContain('decline');
      mcp.onElicitation(({ message }) => ({ action: 'accept', content: { reason: message } }));
      expect(await said('task')).toContain('"reason":"确认退款？"');
      mcp.onSampling('Sunny');
      expect(await said('ask_model')).toContain('Sunny');
      mcp.onSampling(() => Promise.reject(new Error('my own fault')));
      await expect(said('ask_model')).rejects.toThrow('my own fault');
    });
  });
}

test.describe('an object', () => {
  test.use({
    mcpServer: {
      target: sdkServer('legacy'),
      args: ['--flag'],
      env: { KEY: '值' },
      cwd: 'docs',
    },
  });

  test('adds arguments and environment, and each method resolves to the result', async ({
    mcp,
  }) => {
    expect((await mcp.callTool('variable', { name: 'KEY' })).content).toEqual([
      { type: 'text', text: '值' },
    ]);
    expect((await mcp.callTool('place')).content[0].text).toMatch(/docs","--flag"/);
    expect((await mcp.getPrompt('review', { code: 'x' })).messages[0].content.text).toBe(
      'Review x',
    );
    expect(await mcp.ping()).toEqual({});
    await expect(mcp.request('no/such')).rejects.toMatchObject({
      code: -32601,
      stack: expect.stringMatching(/\)\n +at .*fixture\.spec\.ts/),
    });
    expect(await mcp.problems()).toContainEqual(
      expect.objectContaining({ rule: 'no-description', item: 'tool wait' }),
    );
  });
});

test.describe("a host's config", () => {
  test.use({
    mcpServer: { target: join('tests', 'servers', 'asks-input.json'), inputs: { key: '值' } },
  });

  test('is given its inputs', async ({ mcp }) => {
    expect((await mcp.callTool('variable', { name: 'KEY' })).content[0].text).toBe('值');
  });
});

test.describe('a command line', () => {
  test.use({ mcpServer: `"${process.execPath}" tests/servers/faulty.js healthy` });

  test('has one connection for both fixtures, and a bigint keeps its digits', async ({
    mcp,
    inspector,
  }) => {
    expect((await mcp.callTool('go', { id: 9007199254740993n })).content[0].text).toContain(
      '"id":9007199254740993',
    );
    expect((await inspector.runTool('go', { n: 1 })).content[0].text).toContain('{"n":1}');
    expect((await inspector.run()).content[0].text).toContain('"progressToken":3');
    await expect(inspector.history.getByRole('row').filter({ hasText: 'tools/call' })).toHaveCount(
      3,
    );
    await expect(inspector.openTool('og')).rejects.toThrow('Did you mean go?');
  });
});

test.describe("the example project's server", () => {
  test.use({ mcpServer: join('examples', 'smoke-checks', 'server.ts') });

  test('has no problems, though `check` has a hint for it', async ({ mcp }) => {
    expect((await mcp.listTools()).tools).toHaveLength(1);
    expect(await mcp.problems()).toEqual([]);
  });
});

test.describe('checks that keep values and answer questions', { tag: '@extended' }, () => {
  test.skip(!hasPython, NO_PYTHON);
  test.use({ mcpServer: testServer('bookings.py') });
  testChecks('tests/formats/checks-v1-workflow.json');
});

test.describe('evals', () => {
  const cleanUps: (() => unknown)[] = [];
  const options = { model: 'scripted', baseUrl: '', file: 'tests/formats/evals-v1.json' };
  test.use({ mcpServer: testServer('lunch.js') });
  test.beforeAll(async () => {
    const model = await scriptedModel(
      (cleanUp) => cleanUps.push(cleanUp),
      (request) =>
        request.raw.includes('Hello') ? { calls: [['cancel_all', '{}']] } : lunchModel(request),
    );
    options.baseUrl = model.baseUrl;
  });
  // The model is wrong in one case, which must fail its test.
  test.beforeEach(() => test.fail(test.info().title === 'needs no tool'));
  test.afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));
  testEvals(options);
});

test.describe('an app', () => {
  test.use({ mcpServer: 'examples/demo/server.ts' });

  test('has its view as a frame locator @extended', async ({ inspector }) => {
    await inspector.runTool('stock_app');
    await inspector.view.getByRole('button', { name: 'Restock TEA-01' }).click();
    await expect(inspector.view.getByText('TEA-01: 52')).toBeVisible();
  });
});
