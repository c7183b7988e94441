import { expect } from 'vitest';
import { openBridge } from '../support/bridge';
import { startCli } from '../support/cli';
import { answer, hold } from '../support/intercepting';
import { CLI, sdkServer } from '../support/paths';
import { defer, test } from './support/field-test';
import { HOST_RUNNERS } from './support/host-runners';
import { realHost } from './support/real-host';

/** For each host: a short timeout, and what its model is given after an error and after a drop. */
const SEEN = {
  Codex: { timeout: { tool_timeout_sec: 4 }, error: /Busy/, drop: /timed out/i },
  'Gemini CLI': { timeout: { timeout: 8000 }, error: /Busy/, drop: /timed out/i },
  Cline: { timeout: { timeout: 8 }, error: /Busy/, drop: /timed out/i },
};

for (const runner of HOST_RUNNERS.filter(({ name }) => name in SEEN))
  test(`${runner.name} gives its model an edited call’s result, a rule’s error and a drop`, async ({ need }) => {
    const { timeout, error, drop } = SEEN[runner.name];
    const host = await need(() => realHost(runner, defer));
    const inspector = await startCli(['--port', '0'], defer);
    const { ask, socket } = await openBridge(inspector, defer);
    await ask('saveInterceptRule', { rule: answer('name:variable BUSY_ONE', { error: { code: -32000, message: 'Busy' } }) });
    await ask('saveInterceptRule', { rule: hold('method:tools/call') });
    const edit = { action: 'edited', body: '{"params":{"name":"variable","arguments":{"name":"EDITED"}}}' };
    socket.on('message', (data) => {
      for (const { id, name } of JSON.parse(String(data)).state?.held ?? [])
        void ask('settleHeld', { id, decision: name === 'add' ? { action: 'dropped' } : edit });
    });

    const tap = [process.execPath, CLI, 'tap', '--intercept', '--', process.execPath, sdkServer('legacy')];
    const env = { MCP_INSPECT_HOME: inspector.home, ASKED: 'as asked', EDITED: 'after the edit' };
    host.configureServer('lab', tap, env, timeout);
    const turns = await host.prompt(['lab'], [
      ...runner.calls('lab', 'variable', { name: 'ASKED' }),
      ...runner.calls('lab', 'variable', { name: 'BUSY_ONE' }),
      ...runner.calls('lab', 'add', { a: 1, b: 2 }),
    ]);

    console.log(runner.name, JSON.stringify(turns.at(-1).results), inspector.traceText().includes('notifications/cancelled')); // SHOT
    expect(turns.at(-1).results.map((result) => JSON.stringify(result))).toEqual(
      [/after the edit/, error, drop].map((pattern) => expect.stringMatching(pattern)),
    );
    expect(inspector.traceText().match(/(?<="action":")\w+/g)).toEqual(['held', 'edited', 'answered', 'held', 'dropped']);
  });
