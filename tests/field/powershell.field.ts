// The packed program in PowerShell, through the scripts that npm installs for it on Windows.
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join, relative, resolve } from 'node:path';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { describe, expect } from 'vitest';
import { copiesOf } from '@/lib/copy/copies';
import { LIST_PROCESSES, parseProcesses } from '@/proxy/process/windows/process-table';
import { createEchoServer } from '../servers/echo-tools';
import { connect } from '../support/connect';
import { legacyHandler, serve } from '../support/http-servers';
import { condaEnvironment, npmProject, programOnPath, run } from '../support/installs';
import { CLI, projectWith, testServer } from '../support/paths';
import { defer, test as base } from './support/field-test';

/** PowerShell 7 then treats arguments and pipes as Windows PowerShell 5.1 does. */
const AS_IN_5_1 = `$PSNativeCommandArgumentPassing = 'Legacy'; $OutputEncoding = [Text.Encoding]::ASCII\n`;
const SECRET = `sk-$very 'secret'`;
const SERVER = `import { serve, text, tool } from '${testServer('by-hand.js')}';
const seen = (params) => JSON.stringify({ ...params, _meta: undefined,
  argv: process.argv.slice(2), cwd: process.cwd(), key: process.env.API_KEY, note: process.env.NOTE });
serve({
  'tools/list': () => ({ tools: [tool('go')] }),
  'tools/call': ({ params }) => text(seen(params)),
  'resources/read': ({ params }) => ({ contents: [{ uri: params.uri, text: seen(params) }] }),
});`;

const test = base.extend({
  shell: async ({ need }, use) => {
    const powershell = await need(() => condaEnvironment('powershell', ['powershell=7.6.6']));
    const npm = join(await need(() => npmProject('npm', ['npm@11.19.1'])), 'node_modules');
    // Inside the project that has the packed program, so that npx finds it there.
    const cwd = mkdtempSync(resolve(CLI, '../../../shell-'));
    defer(() => rmSync(cwd, { recursive: true }));
    const scripts = join(cwd, 'scripts');
    mkdirSync(scripts);
    await createRequire(join(npm, 'npm', 'index.js'))('cmd-shim')(
      CLI,
      join(scripts, 'mcp-inspect'),
    );
    rmSync(join(scripts, 'mcp-inspect'));
    copyFileSync(join(npm, 'npm', 'bin', 'npx.ps1'), join(scripts, 'npx.ps1'));
    symlinkSync(npm, join(scripts, 'node_modules'));
    writeFileSync(join(cwd, 's.mjs'), SERVER);
    const env = {
      ...process.env,
      PATH: scripts + delimiter + process.env.PATH,
      MCP_INSPECT_HOME: join(cwd, 'state'),
      POWERSHELL_TELEMETRY_OPTOUT: '1',
      POWERSHELL_UPDATECHECK: 'Off',
      npm_config_offline: 'true',
      npm_config_yes: 'false',
      npm_config_prefix: scripts,
      API_KEY: SECRET,
      MCP_X_API_KEY: SECRET,
    };
    const runFile = (words: string[], name: string, text: string) => {
      writeFileSync(join(cwd, name), text);
      return run([...words, name], { cwd, env });
    };
    const pwsh = (text: string) =>
      runFile([join(powershell, 'bin', 'pwsh'), '-NoProfile', '-File'], 'typed.ps1', text);
    await use({
      pwsh,
      'pwsh as 5.1': (text: string) => pwsh(AS_IN_5_1 + text),
      sh: (text: string) => runFile(['sh'], 'typed.sh', text),
    });
  },
});

describe('a typed command', () => {
  test('loses its --, and works where it can mean nothing else', async ({ shell }) => {
    const ping = '{"jsonrpc":"2.0","id":7,"method":"ping"}';
    const { stdout, stderr } = await shell.pwsh(`
      (Get-Command mcp-inspect).Name
      mcp-inspect list tools -- node s.mjs
      mcp-inspect call go a=1 -- node s.mjs --verbose -- -x
      mcp-inspect read users://7 -- node s.mjs
      mcp-inspect send ping -- node s.mjs
      mcp-inspect check --silence stray-stdout,not-utf8 -- node s.mjs
      '${ping}' | mcp-inspect tap -- node s.mjs
      mcp-inspect --cli --method tools/list -- node s.mjs`);
    expect(stderr).not.toContain('error');
    for (const part of [
      'mcp-inspect.ps1',
      'Tools (1)',
      '"arguments":{"a":1},"argv":["--verbose","--","-x"]',
      '"uri":"users://7"',
      'Passed',
      '{"jsonrpc":"2.0","id":7,"result":{}}',
      '"name": "go"',
    ])
      expect(stdout).toContain(part);
  });

  test.for([
    ['call go -- node s.mjs --json', '--json'],
    ['call s.mjs go -- --verbose', '--verbose'],
  ])("%s is refused, and works with '--' as advised", async ([line, argument], { shell }) => {
    const { stdout, stderr } = await shell.pwsh(
      `mcp-inspect ${line}; $LASTEXITCODE; mcp-inspect ${line.replace(' -- ', " '--' ")}`,
    );
    expect(stderr).toContain("In PowerShell, write '--' with the quotes.");
    expect(stdout).toMatch(/^1\n/);
    expect(stdout).toContain(`"argv":["${argument}"]`);
  });

  test("of the page is told of '--' too", async ({ shell }) => {
    const { stderr } = await shell.pwsh('mcp-inspect s.mjs -- --verbose');
    expect(stderr).toContain("write '--' with the quotes");
  });

  test('in 5.1 loses the quotes of JSON, and works with a file as advised', async ({ shell }) => {
    const { stdout, stderr } = await shell['pwsh as 5.1'](`
      mcp-inspect call s.mjs go --args '{"city": "杭州 西湖"}'
      '{"city": "杭州 西湖"}' | Out-File -Encoding unicode args.json
      mcp-inspect call s.mjs go --args "@args.json" 'tags=a,b'`);
    expect(stderr).toContain('put the JSON in a file and give "@file"');
    expect(stdout).toContain('"arguments":{"city":"杭州 西湖","tags":"a,b"}');
  });
});

const AWKWARD = `it's ‘so’ $(exit 1) $HOME \`id\` a,b; @file %PATH% * & | 😀 杭州`;
const WITH_JSON = { text: `${AWKWARD} "q" “r” \\ \n`, list: [true, null, { 'odd key': '' }] };

async function copyOf(format: string, connecting, name: string, args: object) {
  const { connection, listed } = await connecting;
  await listed();
  const copies = copiesOf(connection.snippet('tools/call', { name, arguments: args }));
  return copies.find((copy) => copy.format === format).text;
}

describe.each([
  ['sh', ''],
  ['pwsh', ' (PowerShell)'],
  ['pwsh as 5.1', ' (PowerShell)'],
])('a copy runs in %s, from another folder:', (name, suffix) => {
  test.for([
    ['a relative file, with key=value', [], { text: AWKWARD }],
    ['a command, with JSON', ['node'], WITH_JSON],
  ])('%s', async ([, runtime, args], { shell }) => {
    const cwd = join(projectWith({ "我的 it's/s.mjs": SERVER }, defer), "我的 it's");
    const argv = ['--json', '-Dx.y=1', '007', AWKWARD];
    const options = { cwd: relative('.', cwd), env: { API_KEY: SECRET, NOTE: AWKWARD } };
    const connecting = connect([...runtime, 's.mjs', ...argv], options);
    const text = await copyOf(`mcp-inspect${suffix}`, connecting, 'go', args);
    const { stdout, stderr } = await shell[name](text);
    expect(stdout, text + stderr).toBe(
      `${JSON.stringify({ name: 'go', arguments: args, argv, cwd, key: SECRET, note: AWKWARD })}\n`,
    );
  });

  test.for([
    ['a session', () => legacyHandler(createEchoServer.legacy)],
    ['2026-07-28', () => toNodeHandler(createMcpHandler(createEchoServer.modern))],
  ])('curl, with %s', async ([, createHandler], { shell, need }) => {
    await need(() => programOnPath(['curl'], 'Install curl.'));
    const handler = createHandler();
    const { origin } = await serve((request, response) => {
      if (request.headers['x-api-key'] === SECRET) handler(request, response);
      else response.writeHead(400).end();
    }, defer);
    const connecting = connect([`${origin}/mcp?a=1&b=2`], { headers: { 'X-Api-Key': SECRET } });
    const args = { region: '杭州', ...WITH_JSON };
    const text = await copyOf(`curl${suffix}`, connecting, 'echo', args);
    const { stdout, stderr } = await shell[name](text);
    expect(stdout, text + stderr).toContain(JSON.stringify(JSON.stringify(args)));
  });
});

// Only Windows has Get-CimInstance, so a function stands in for it.
test('the script that lists processes prints what we parse', async ({ shell }) => {
  const { stdout } = await shell.pwsh(`
    function Get-CimInstance($ClassName, $Property) {
      [pscustomobject]@{ ParentProcessId = 0; ProcessId = 0; CreationDate = $null }
      [pscustomobject]@{ ParentProcessId = 4; ProcessId = 8; CreationDate = [datetime]'2026-01-02T03:04:05.678Z' }
    }
    ${LIST_PROCESSES}`);
  const createdAt = expect.closeTo(Date.parse('2026-01-02T03:04:05.678Z'), 1);
  expect(parseProcesses(stdout)).toEqual([{ parentPid: 4, pid: 8, createdAt }]);
});
