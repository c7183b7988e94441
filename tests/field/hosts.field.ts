import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml, stringify as stringifyToml } from 'smol-toml';
import { describe, expect } from 'vitest';
import { hostNamed } from '@/lib/config/hosts';
import { createEchoServer } from '../servers/echo-tools';
import { openBridge } from '../support/bridge';
import { runCli, startCli, startService } from '../support/cli';
import { legacyHandler, serve } from '../support/http-servers';
import { scratchFolder, testServer } from '../support/paths';
import { defer, test } from './support/field-test';
import { HOST_RUNNERS } from './support/host-runners';
import { realHost } from './support/real-host';

const SERVER = testServer('surroundings.js');
const CREDENTIALS = { MY_API_KEY: 'sk-for-stdio', MCP_AUTHORIZATION: 'Bearer sk-for-http' };

/** Texts that one host or another takes for a variable. Only SET has a value. */
const TRICKY = [
  ...['$SET', '${SET}', '${SET:-x}', '{env:SET}', 'pa$word', 'pa\\$word', '~/a'],
  ...['${UNSET}', '${UNSET:-x}', '${env:UNSET}', '{env:UNSET}', '${workspaceFolder}'],
];

/** What each host's `mcp add` takes between a server's name and its command or URL. */
const ADD_FLAGS = {
  Cline: { local: ['--yes', '--'], remote: ['--yes', '--transport', 'http'] },
  'Qwen Code': { local: [], remote: ['--transport', 'http'] },
  opencode: { local: ['--'], remote: ['--url'] },
  Codex: { local: ['--'], remote: ['--url'] },
  'Gemini CLI': { local: [], remote: ['--transport', 'http'] },
};

/** A Streamable HTTP server that needs a credential, on the same port outside the namespace and in it. */
async function remoteServer(network) {
  const handler = legacyHandler(createEchoServer.legacy);
  const posted = new Set();
  const guarded = (request, response) => {
    if (request.method === 'POST') posted.add(request.url);
    if (request.headers.authorization === CREDENTIALS.MCP_AUTHORIZATION) handler(request, response);
    else response.writeHead(403).end();
  };
  const { port } = await serve(guarded, defer);
  return { url: `${await network.serve(guarded, port)}/mcp`, posted };
}

/** What Copy as config gives for each server, through the tap, and the state folder that the taps record in. */
async function copiedEntries(host: string, specs: object[]) {
  const cli = await startCli([], defer);
  const { ask, connections } = await openBridge(cli, defer);
  const entries = [];
  for (const spec of specs) {
    const { output: connection } = await ask('open', { spec });
    const status = () => connections()?.find(({ id }) => id === connection)?.status;
    await expect.poll(status).toBe('Connected');
    entries.push((await ask('hostEntry', { connection, host, isTapped: true })).output);
  }
  return { entries, home: cli.home };
}

/** Runs a command of ours on the host's config, as its user would in the project. */
function ours({ configPath, project, home }, ...args: string[]) {
  const env = { HOME: home, SET: 'v', PYTHONPATH: undefined };
  return runCli([...args, '--config', configPath], defer, { cwd: project, env });
}

/** The JSON that tests/servers/surroundings.js answered with, however the host wrapped it. */
function reportIn(result) {
  if (typeof result !== 'string') return Object.values(result).map(reportIn).find(Boolean);
  const json = /\{.*\}/s.exec(result)?.[0];
  const value = json && JSON.parse(json);
  return value && (value.cwd ? value : reportIn(value));
}

describe.each(HOST_RUNNERS)('$name', (runner) => {
  const { isToml, rootKey = 'mcpServers', commandIsList, envKey = 'env' } = hostNamed(runner.name);
  const [parse, stringify] = isToml ? [parseToml, stringifyToml] : [JSON.parse, JSON.stringify];
  const [[program]] = runner.commands('', []);

  test('calls tools through the entries that we export, and reads an entry as we do', async ({
    need,
  }) => {
    const host = await need(() => realHost(runner, defer));
    const [{ url, posted }, cwd] = [await remoteServer(host.network), scratchFolder(defer)];
    const env = { MY_API_KEY: CREDENTIALS.MY_API_KEY, MY_MAX_TOKENS: '4096', MY_PRICE: 'us$d' };
    const headers = { Authorization: CREDENTIALS.MCP_AUTHORIZATION };
    const { entries, home } = await copiedEntries(runner.name, [
      {
        target: { kind: 'file', path: SERVER, args: ['你好 world'] },
        cwd,
        env,
        timeoutMs: 90_000,
        origin: { name: 'local' },
      },
      { target: { kind: 'url', url }, headers, origin: { name: 'remote' } },
    ]);
    expect(JSON.stringify(entries)).not.toContain('sk-for');

    // Do what the notes say, and nothing else.
    const notes = entries.flatMap((entry) => entry.notes).join('\n');
    const toSet = Object.entries(CREDENTIALS).filter(([name]) =>
      notes.includes(`environment: ${name}`),
    );
    const [local, remote] = entries.map(
      ({ text }) => parse(text.replace(/<(\w+)>/g, (_, name) => CREDENTIALS[name]))[rootKey],
    );
    const tap = /npx mcp-inspect (.*)/.exec(notes)[1].split(' ');
    await startService(tap, defer, { home, launcher: host.network.launcher });

    const words = [process.execPath, SERVER, ...TRICKY];
    const tricky = {
      ...local.local,
      ...(commandIsList ? { command: words } : { command: words[0], args: words.slice(1) }),
      [envKey]: {
        ...Object.fromEntries(TRICKY.map((text, index) => [`MY_${index}`, text])),
        PYTHONPATH: 'src',
      },
      ...(isToml && { env_vars: ['MY_UNSET'] }),
    };
    // Only some hosts can leave the transport of a URL unsaid.
    const bare = !isToml && !commandIsList && { bare: { url: `${url}?bare`, headers } };
    // If the host splits this command, the file is made.
    const started = join(cwd, 'started');
    const whole = !commandIsList && { whole: { command: `touch ${started}` } };
    host.configure(stringify({ [rootKey]: { ...local, ...remote, tricky, ...bare, ...whole } }));

    const turns = await host.prompt(
      ['local', 'remote', 'tricky'],
      [
        ...runner.calls('local', 'report', {}),
        ...runner.calls('remote', 'echo', { region: '回声' }),
        ...runner.calls('tricky', 'report', {}),
      ],
      { ...Object.fromEntries(toSet), SET: 'v' },
    );

    expect(JSON.stringify(turns[0].request)).toContain('Tells how it was started.');
    const { results } = turns.at(-1);
    const [ofLocal, ofRemote, ofTricky] = [1, 2, 3].map(
      (n) => results[(n * results.length) / 3 - 1],
    );
    expect(reportIn(ofLocal)).toEqual({ cwd, args: ['你好 world'], env });
    expect(JSON.stringify(ofRemote)).toContain('回声');

    const taps = readdirSync(join(home, 'traces')).filter((name) => /tap.*\.jsonl$/.test(name));
    const recorded = () =>
      taps
        .flatMap((name) =>
          readFileSync(join(home, 'traces', name), 'utf8')
            .trim()
            .split('\n'),
        )
        .map((line) => JSON.parse(line))
        .filter(({ kind }) => kind === 'frame')
        .map(({ from, http, raw }) => `${http ? 'http' : 'stdio'} ${from} ${raw}`);
    await expect
      .poll(recorded)
      .toEqual(
        expect.arrayContaining(
          [
            /^stdio client .*"name":"report"/,
            /^stdio server .*你好 world/,
            /^http client .*"name":"echo"/,
            /^http server .*回声/,
          ].map((pattern) => expect.stringMatching(pattern)),
        ),
      );

    const called = await ours(host, 'call', 'report', '--server', 'tricky', '--json');
    // Some hosts let every server inherit the credential that was set for the first.
    const inHost = reportIn(ofTricky);
    delete inHost.env.MY_API_KEY;
    expect(reportIn(called.stdout)).toEqual(inHost);
    if (whole) {
      const hostSplitIt = existsSync(started);
      const { stdout } = await ours(host, 'check', '--server', 'whole');
      expect(stdout.includes('[host-config-entry]')).toBe(!hostSplitIt);
    }
    if (!bare) return;
    const hostConnected = posted.has('/mcp?bare');
    const checked = await ours(host, 'check', '--server', 'bare');
    expect(checked.stdout.includes('[host-config-entry]')).toBe(!hostConnected);
  });

  test('writes a config with `mcp add` that we read', async ({ need }) => {
    const host = await need(() => realHost(runner, defer));
    const { url } = await remoteServer(host.network);
    const { local, remote } = ADD_FLAGS[runner.name];
    await host.run([
      program,
      'mcp',
      'add',
      'local',
      ...local,
      process.execPath,
      SERVER,
      '你好 world',
    ]);
    await host.run([program, 'mcp', 'add', 'remote', ...remote, url]);

    const [called, dialled] = await Promise.all([
      ours(host, 'call', 'report', '--server', 'local', '--json'),
      ours(
        host,
        'call',
        'echo',
        'region=回声',
        '--server',
        'remote',
        '--header',
        `Authorization: ${CREDENTIALS.MCP_AUTHORIZATION}`,
      ),
    ]);
    expect(reportIn(called.stdout)).toMatchObject({ cwd: host.project, args: ['你好 world'] });
    expect(dialled.stdout).toContain('回声');
    expect(called.stderr + dialled.stderr).not.toMatch(/\[host-(?:config|working)|is not used/);
  });
});
