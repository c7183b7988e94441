import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { protectedServer } from '../support/authorization-server';
import { runCli, startService } from '../support/cli';
import { legacyHandler } from '../support/http-servers';
import { scratchFolder, testServer } from '../support/paths';
import { defer, test } from './support/field-test';
import { HOST_RUNNERS, runnerNamed } from './support/host-runners';
import { realHost } from './support/real-host';

/** Stands in for a browser whose user presses Allow. */
const BROWSER = `#!/usr/bin/env node
fetch(process.argv[2]).then((page) => fetch(page.headers.get('link')));`;

/** How a host is given a server at a URL, and told to sign in to it. */
const SIGN_INS = {
  Codex: {
    config: (url) =>
      `mcp_oauth_credentials_store = "file"\n[mcp_servers.s]\nurl = "${url}"\nrequired = true`,
    command: ['codex', 'mcp', 'login', 's'],
  },
  opencode: {
    config: (url) => JSON.stringify({ mcp: { s: { type: 'remote', url } } }),
    command: ['opencode', 'mcp', 'auth', 's'],
  },
};

/** Has the host call one tool through a model tap. */
async function askThroughTap(runner, need) {
  const host = await need(() => realHost(runner, defer));
  const trace = join(scratchFolder(defer), 'model.jsonl');
  host.configureServer('s', [process.execPath, testServer('awkward.js')]);
  const script = runner.calls('s', 'give', { kind: '北京' });
  const turns = await host.promptThroughTap(['s'], script, trace);
  const { stdout: rows } = await runCli(['log', trace], defer);
  return { script, turns, rows, recorded: readFileSync(trace, 'utf8') };
}

test.for(HOST_RUNNERS)('$name works through the model tap', async (runner, { need }) => {
  const { script, turns, rows, recorded } = await askThroughTap(runner, need);
  expect(JSON.stringify(turns.at(-1).results)).toMatch(/give got.*北京/);

  const requests = recorded
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ kind }) => kind === 'model-request')
    .map(({ raw }) => JSON.parse(raw));
  expect(requests.filter(({ tools }) => tools?.length > 0)).toEqual(
    turns.map(({ request }) => request),
  );
  expect(recorded).not.toContain('dummy-key');
  for (const { name } of script) expect(rows).toMatch(new RegExp(`model +ok .*calls .*${name}`));
  expect(rows).not.toMatch(/model +(?!ok)\w/);
});

test('Codex goes on over HTTP when the tap refuses its WebSocket', async ({ need }) => {
  const codex = runnerNamed('Codex');
  const commands = (...given) =>
    codex
      .commands(...given)
      .map((words) => words.map((word) => word.replace('env_key', 'supports_websockets=true,$&')));
  const { rows } = await askThroughTap({ ...codex, commands }, need);
  expect(rows).toMatch(/HTTP GET.*WebSocket.*calls .*give/s);
});

describe.each(Object.entries(SIGN_INS))('%s signs in through the HTTP tap', (name, signIn) => {
  test.for([
    ['the server itself', true, { omitsIss: true, checksAudience: true }],
    ['another origin', false, { takesAnyResource: true }],
  ])('at %s', async ([, isOwnIssuer, faults], { need }) => {
    const host = await need(() => realHost(runnerNamed(name), defer));
    const server = await protectedServer(defer, { handler: legacyHandler(), isOwnIssuer, faults });
    for (const { server: outside, port } of server.servers)
      await host.network.serve(outside.listeners('request')[0], port);
    const tap = await startService(['tap', server.url], defer, { launcher: host.network.launcher });
    const browser = join(scratchFolder(defer), 'browser');
    writeFileSync(browser, BROWSER, { mode: 0o755 });

    host.configure(signIn.config(tap.link));
    await host.run(signIn.command, { BROWSER: browser });
    await host.prompt(['s'], []);

    const { stdout } = await runCli(['log'], defer, { home: tap.home });
    expect(stdout).toMatch(/tools\/list +ok/);
    for (const secret of server.secrets) expect(tap.traceText()).not.toContain(secret);
  });
});
