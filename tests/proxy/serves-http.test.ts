// @module-tag extended
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli';
import { connect, defer } from '../support/connect';
import { legacyHandler, serve } from '../support/http-servers';
import { projectWith, testServer } from '../support/paths';
import { isRunning, pidsIn } from '../support/processes';

const SERVER = testServer('prints-address.js');

test('a file that serves HTTP is dialled at the path that it printed, on each new port', async () => {
  const { connection, state, trace, traceText } = await connect([SERVER, '/api/tools']);
  expect(state).toMatchObject({ status: 'Connected', handshake: { transport: 'http' } });
  expect(trace.history.problems.ofRule('stray-stdout')).toEqual([]);

  await connection.restart();
  expect(connection.state.status).toBe('Connected');
  await connection.disconnect();
  expect(pidsIn(traceText()).map(isRunning)).toEqual([false, false, false]);
});

test('a file that is changed from HTTP to stdio is reached there at its next start', async () => {
  const running = (name: string) => `import ${JSON.stringify(pathToFileURL(testServer(name)))};`;
  const file = join(projectWith({ 's.mjs': running('prints-address.js') }, defer), 's.mjs');
  const { connection } = await connect([file, '/mcp']);
  writeFileSync(
    file,
    `${running('by-hand.js').replace('import', 'import { serve } from')} serve();`,
  );
  await connection.restart();
  expect(connection.state).toMatchObject({
    status: 'Connected',
    handshake: { transport: 'stdio' },
  });
});

test("another server's address in the output is not taken for the file's own", async () => {
  const { origin } = await serve(legacyHandler(), defer);
  const { state } = await connect([SERVER, `${origin}/mcp`]);
  expect(state.handshake).toMatchObject({ transport: 'stdio', serverName: 'by-hand' });
});

test("a config's command that serves HTTP fails, as it does in the host", async () => {
  const entry = { command: process.execPath, args: [SERVER, '/mcp'] };
  const folder = projectWith({ 'c.json': JSON.stringify({ mcpServers: { entry } }) }, defer);
  const { code, stderr } = await runCli(['ping', join(folder, 'c.json')], defer);
  expect([code, stderr]).toEqual([4, expect.stringContaining('give the host that URL')]);
});
