import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { runCli } from '../support/cli';
import { CLI, scratchFolder, testServer } from '../support/paths';
import { defer, test } from './support/field-test';
import { HOST_RUNNERS } from './support/host-runners';
import { realHost } from './support/real-host';

const LONG = 'summarize_the_quarterly_rainfall_of_every_station_in_the_whole_country';
const renamed = (...tools) => tools.map((tool) => `tool-renamed ${tool}`);
const ALL_RENAMED = renamed('files.read', LONG, '查询天气', '查询订单');

/** Each finding about tests/servers/awkward.js, as its rule and the first name that it quotes. */
const FINDINGS = {
  Cline: [...ALL_RENAMED, 'instructions-dropped awkward', 'result-as-base64 picture'],
  'Qwen Code': [...ALL_RENAMED, 'result-image-dropped picture'],
  opencode: [
    ...renamed('files.read', '查询订单'),
    ...['tool-not-offered 查询天气', 'result-image-dropped picture'],
  ],
  Codex: [
    ...renamed('files.read', '查询天气', '查询订单'),
    ...['constraints-dropped weather', 'constraints-dropped files.read'],
  ],
  'Gemini CLI': [
    ...renamed(LONG, '查询订单'),
    ...['tool-not-offered 查询天气', 'result-emptied totals'],
    ...['argument-added wait_for_previous', 'argument-added weather'],
  ],
};

const runnerNamed = (wanted: string) => HOST_RUNNERS.find(({ name }) => name === wanted);

/** A host whose server is tapped into a state folder, where `log` must find it unaided. */
async function tappedHost(runner, need, server: string, flags = []) {
  const host = await need(() => realHost(runner, defer));
  const home = scratchFolder(defer);
  const words = [process.execPath, CLI, 'tap', ...flags, '--', process.execPath, server];
  host.configureServer('s', words, { MCP_INSPECT_HOME: home });
  return async (script) => {
    const trace = join(scratchFolder(defer), 'model.jsonl');
    await host.promptThroughTap(['s'], script, trace);
    const { stdout: rows } = await runCli(['log', trace], defer, { home });
    const problems = rows.matchAll(/warning.*?"(.*?)".*\[([\w-]+)\]$/gm);
    return { rows, found: Array.from(problems, ([, name, rule]) => `${rule} ${name}`).sort() };
  };
}

/** The server of docs/tool-never-called.md, with these names for its tools. */
function writeShop(path: string, [weather, order]: string[], startMs = 0) {
  const tool = (name, description, argument) => ({
    name,
    description,
    inputSchema: { type: 'object', properties: { [argument]: { type: 'string' } } },
  });
  const tools = [
    tool(weather, '查询一个城市的天气。', 'city'),
    tool(order, '查询一个订单的状态。', 'number'),
  ];
  writeFileSync(
    path,
    `import { greeting, serve, text } from '${pathToFileURL(testServer('by-hand.js')).href}';
    await new Promise((resolve) => setTimeout(resolve, ${startMs}));
    serve({
      initialize: ({ params: { protocolVersion } }) =>
        ({ ...greeting(), protocolVersion, serverInfo: { name: 'shop', version: '1' } }),
      'tools/list': () => ({ tools: ${JSON.stringify(tools)} }),
      'tools/call': ({ params }) => text(params.arguments.city + '：晴'),
    });`,
  );
  return path;
}

test.for(HOST_RUNNERS)('finds what $name changes, and no more', async (runner, { need }) => {
  // A tap that reloads adds frames of its own to the server's trace.
  const flags = ['Cline', 'Codex'].includes(runner.name) ? ['--reload'] : [];
  const ask = await tappedHost(runner, need, testServer('awkward.js'), flags);
  const added = runner.name === 'Gemini CLI' && { wait_for_previous: true };
  const { rows, found } = await ask([
    ...runner.calls('s', 'weather', { city: '北京', ...added }),
    ...['picture', 'archive', 'totals'].flatMap((tool) => runner.calls('s', tool, {})),
  ]);
  expect(found).toEqual([...FINDINGS[runner.name], 'result-cut archive'].sort());
  const basis = runner.name === 'Codex' ? 'Linked by the id' : 'Inferred from the name, the arg';
  expect(rows.match(/↳ .*/g)).toEqual(
    ['weather', 'picture', 'archive', 'totals'].map((tool) =>
      expect.stringMatching(`awkward: ${tool}, tools/call .*${basis}`),
    ),
  );
});

test("the walk-through's tool is lost, and its fix brings it back", async ({ need }) => {
  const runner = runnerNamed('opencode');
  const server = writeShop(join(scratchFolder(defer), 'shop.mjs'), ['查询天气', '查询订单']);
  const ask = await tappedHost(runner, need, server);
  const before = await ask([]);
  expect(before.found).toEqual(['tool-not-offered 查询天气', 'tool-renamed 查询订单']);
  expect(before.rows).toContain('turns both "查询天气" and "查询订单" into "s_____"');

  writeShop(server, ['get_weather', 'get_order']);
  const after = await ask(runner.calls('s', 'get_weather', { city: '北京' }));
  expect(after.found).toEqual([]);
  expect(after.rows).toMatch(/↳ shop: get_weather.*returned: 北京：晴.*given: 北京：晴/s);
});

test('a slow server misses the first request of Codex, unless it is required', async ({ need }) => {
  const codex = runnerNamed('Codex');
  let isRequired = false;
  const commands = (...given) =>
    codex
      .commands(...given)
      .map((words) => words.toSpliced(-1, 0, '-c', `mcp_servers.s.required=${isRequired}`));
  const server = writeShop(join(scratchFolder(defer), 'shop.mjs'), ['weather', 'order'], 4000);
  const ask = await tappedHost({ ...codex, commands }, need, server);
  const late = await ask([]);
  expect(late.rows).toContain('[tools-listed-late]');
  isRequired = true;
  expect((await ask([])).found).toEqual([]);
});
