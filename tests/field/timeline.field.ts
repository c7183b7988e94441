import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { runCli } from '../support/cli';
import { CLI, ROOT, scratchFolder, testServer } from '../support/paths';
import { pythonEnvironment } from '../support/python-environments';
import { defer, test } from './support/field-test';
import { HOST_RUNNERS, runnerNamed } from './support/host-runners';
import { realHost } from './support/real-host';

const KINDS = ['only-image', 'huge', 'structured', 'wordless'];

const each = (rule: string, ...names: string[]) => names.map((name) => `${rule} ${name}`);
const renamed = (...tools: string[]) => each('tool-renamed', '9 lives😀', '查询时间', ...tools);
const ALL_RENAMED = renamed('files.read', 'long', 'longer', '查询天气');

/** Each finding about tests/servers/awkward.js, as its rule and the first name that it quotes. */
const FINDINGS = {
  Cline: [...ALL_RENAMED, 'instructions-dropped my-Server', 'result-as-base64 give'],
  'Qwen Code': [...ALL_RENAMED, 'result-image-dropped give'],
  opencode: [...renamed('files.read'), 'tool-not-offered 查询天气', 'result-image-dropped give'],
  Codex: [
    ...renamed('files.read', 'get-sum', 'longer', '查询天气'),
    ...each('constraints-dropped', 'constrained', 'odd_types', 'size_4930', 'large_schema'),
    ...each('constraints-dropped', 'large_definition', 'large_and_deep', 'large_union'),
  ],
  'Gemini CLI': [
    ...renamed('long', 'longer'),
    ...['tool-not-offered 查询天气', 'result-emptied give'],
    ...each('argument-added', 'wait_for_previous', 'give'),
  ],
};

/** A host whose server is tapped into a state folder, where `log` must find it unaided. */
async function tappedHost(runner, need, server: string[], flags = []) {
  const host = await need(() => realHost(runner, defer));
  const home = scratchFolder(defer);
  const words = [process.execPath, CLI, 'tap', ...flags, '--', ...server];
  host.configureServer('s', words, { MCP_INSPECT_HOME: home });
  return async (script) => {
    const trace = join(scratchFolder(defer), 'model.jsonl');
    await host.promptThroughTap(['s'], script, trace);
    const { stdout: rows } = await runCli(['log', trace], defer, { home });
    const problems = rows.matchAll(/warning.*?"(.*?)".*\[([\w-]+)\]$/gm);
    return {
      rows,
      found: Array.from(
        problems,
        ([, name, rule]) => `${rule} ${name.replace(/_abcde.*/, '')}`,
      ).sort(),
    };
  };
}

const WALK_THROUGH = readFileSync(join(ROOT, 'docs', 'tool-never-called.md'), 'utf8');
const [, SHOP] = /```python\r?\n(.*?)```/s.exec(WALK_THROUGH);
const FIXED_SHOP = SHOP.replace('查询天气', 'get_weather').replace('查询订单', 'get_order');

test.for(HOST_RUNNERS)('finds what $name changes, and no more', async (runner, { need }) => {
  // A tap that reloads adds frames of its own to the server's trace.
  const flags = ['Cline', 'Codex'].includes(runner.name) ? ['--reload'] : [];
  const ask = await tappedHost(runner, need, [process.execPath, testServer('awkward.js')], flags);
  const added = runner.name === 'Gemini CLI' && { wait_for_previous: true };
  const { rows, found } = await ask([
    ...runner.calls('s', 'give', { kind: 'text', ...added }),
    ...KINDS.flatMap((kind) => runner.calls('s', 'give', { kind })),
  ]);
  expect(found).toEqual([...FINDINGS[runner.name], 'result-cut give'].sort());
  const basis = runner.name === 'Codex' ? 'Linked by the id' : 'Inferred from the name, the arg';
  expect(rows.match(/↳ .*/g)).toEqual(
    ['text', ...KINDS].map(() => expect.stringMatching(`my-Server: give, tools/call .*${basis}`)),
  );
});

test("the walk-through's tool is lost, and its fix brings it back", async ({ need }) => {
  const runner = runnerNamed('opencode');
  const { python } = await need(() => pythonEnvironment('fastmcp-3'));
  const server = join(scratchFolder(defer), 'shop.py');
  writeFileSync(server, SHOP);
  const ask = await tappedHost(runner, need, [python, server]);
  const before = await ask([]);
  expect(before.found).toEqual(['tool-not-offered 查询天气', 'tool-renamed 查询订单']);
  expect(before.rows).toContain('turns both "查询天气" and "查询订单" into "s_____"');

  writeFileSync(server, FIXED_SHOP);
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
  const { python } = await need(() => pythonEnvironment('fastmcp-3'));
  const server = join(scratchFolder(defer), 'shop.py');
  writeFileSync(server, `import time; time.sleep(3)\n${FIXED_SHOP}`);
  const ask = await tappedHost({ ...codex, commands }, need, [python, server]);
  const late = await ask([]);
  expect(late.rows).toContain('[tools-listed-late]');
  isRequired = true;
  expect((await ask([])).found).toEqual([]);
});
