import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { openBridge } from '../support/bridge';
import { startCli } from '../support/cli';
import { legacyHandler, serve } from '../support/http-servers';
import { answer, hold } from '../support/intercepting';
import { CLI, scratchFolder, sdkServer } from '../support/paths';
import { defer, test } from './support/field-test';
import { HOST_RUNNERS } from './support/host-runners';
import { realHost } from './support/real-host';
import { installWindows, windowsPath } from './support/wine';

const SHORT_TIMEOUTS = {
  Codex: { tool_timeout_sec: 4 },
  'Gemini CLI': { timeout: 8000 },
  Cline: { timeout: 8 },
};

for (const runner of HOST_RUNNERS.filter(({ name }) => name in SHORT_TIMEOUTS))
  test(`${runner.name} gives its model an edited call’s result, a rule’s error and a drop`, async ({
    need,
  }) => {
    const timeout = SHORT_TIMEOUTS[runner.name];
    const host = await need(() => realHost(runner, defer));
    const inspector = await startCli(['--port', '0'], defer);
    const { ask, socket } = await openBridge(inspector, defer);
    await ask('saveInterceptRule', { rule: hold('method:tools/call') });
    await ask('saveInterceptRule', {
      rule: answer('name:variable BUSY_ONE', { error: { code: -32000, message: 'Busy' } }),
    });
    const edit = {
      action: 'edited',
      body: '{"params":{"name":"variable","arguments":{"name":"EDITED"}}}',
    };
    socket.on('message', (data) => {
      for (const { id, name } of JSON.parse(String(data)).state?.held ?? [])
        void ask('settleHeld', { id, decision: name === 'add' ? { action: 'dropped' } : edit });
    });

    const tap = [
      process.execPath,
      CLI,
      'tap',
      '--intercept',
      '--',
      process.execPath,
      sdkServer('legacy'),
    ];
    const env = { MCP_INSPECT_HOME: inspector.home, ASKED: 'as asked', EDITED: 'after the edit' };
    host.configureServer('lab', tap, env, timeout);
    const turns = await host.prompt(
      ['lab'],
      [
        ...runner.calls('lab', 'variable', { name: 'ASKED' }),
        ...runner.calls('lab', 'variable', { name: 'BUSY_ONE' }),
        ...runner.calls('lab', 'add', { a: 1, b: 2 }),
      ],
    );

    expect(turns.at(-1).results.map((result) => JSON.stringify(result))).toEqual(
      [/after the edit/, /Busy/, /timed out/].map((pattern) => expect.stringMatching(pattern)),
    );
    expect(inspector.traceText().match(/(?<="action":")\w+/g)).toEqual([
      'held',
      'edited',
      'answered',
      'held',
      'dropped',
    ]);
  });

test('on Windows, a tap is controlled over a named pipe, and goes on when the inspector is killed', async ({
  need,
}) => {
  const { cli, node, start } = await need(() => installWindows(scratchFolder(defer)));
  const home = scratchFolder(defer);
  const listening = async (...args: string[]) => {
    const started = start([node, cli, ...args, '--port', '0'], home, defer, {
      MCP_INSPECT_HOME: windowsPath(home),
    });
    await expect.poll(() => started.output().stdout).toMatch(/^http.*\n/);
    return { ...started, url: new URL(started.output().stdout.trim()) };
  };
  const { child, url } = await listening('--no-open');
  const token = url.hash.replace('#token=', '');
  const { ask, announced } = await openBridge({ port: url.port, token }, defer);
  await ask('saveInterceptRule', { rule: hold('method:ping') });
  const { port } = await serve(legacyHandler(), defer);
  const tap = await listening(
    'tap',
    '--intercept',
    '--trace',
    'tap.jsonl',
    `http://127.0.0.1:${port}/mcp`,
  );
  const held = async (id: number) => {
    const body = JSON.stringify({ jsonrpc: '2.0', id, method: 'ping' });
    const response = fetch(tap.url, { method: 'POST', body });
    announced.length = 0;
    await expect.poll(() => announced.at(-1)?.state?.held).toMatchObject([{ method: 'ping' }]);
    return { response, id: announced.at(-1).state.held[0].id };
  };

  const first = await held(1);
  await ask('settleHeld', {
    id: first.id,
    decision: { action: 'answered', body: '{"result":{}}' },
  });
  expect(await (await first.response).json()).toEqual({ jsonrpc: '2.0', id: 1, result: {} });
  // Under Wine the tap cannot dial the server, so only the trace shows that the request was passed on.
  const second = await held(2);
  child.kill('SIGKILL');
  await second.response;
  await expect.poll(() => readFileSync(join(home, 'tap.jsonl'), 'utf8')).toContain('"released"');
});
