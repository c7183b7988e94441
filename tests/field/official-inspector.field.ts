// Runs --cli and the official Inspector with the same arguments, and compares what a script sees.
import { join } from 'node:path';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { loadSkills } from '@modelcontextprotocol/server/ext/skills/node';
import { describe, expect } from 'vitest';
import { runCli } from '../support/cli';
import { serve } from '../support/http-servers';
import { run } from '../support/installs';
import { officialEnvironment } from '../support/official';
import { CORE_CASES, lastError } from '../support/official-cases';
import { appsServer, jsonFile, skill, skillsServer } from '../support/official-servers';
import { projectWith, ROOT, scratchFolder } from '../support/paths';
import { defer, test } from './support/field-test';
import { officialInspector } from './support/official-inspector';

const CACHE_HINTS = { ttlMs: 0, cacheScope: 'private' };
const demo = () => [process.execPath, join(ROOT, 'dist', 'demo.js')];

async function runBoth(need, target: string[], flags: string, variables = {}) {
  const official = await need(officialInspector);
  const args = ['--cli', ...target, '--method', ...flags.split(' ')];
  const env = {
    ...officialEnvironment(scratchFolder(defer)),
    MCP_INSPECTOR_SECRET_STORE: 'file',
    MCP_CATALOG_PATH: undefined,
    ...variables,
  };
  const both = await Promise.all([
    runCli(args, defer, { env }),
    run([...official, ...args], { env }),
  ]);
  return both.map(({ code, stdout, stderr }) => {
    const error = code === 0 ? undefined : lastError(stderr);
    return { code, stdout, error: error && { code: error.code, message: typeof error.message } };
  });
}

/** A test for each row of exit code, flags and target, in which stdout must be the same bytes. */
function same(rows, formats = ['', ' --format json']) {
  for (const [code, flags, target] of rows)
    for (const format of formats)
      test(`exit code ${code}: --method ${flags}${format}`, async ({ need }) => {
        const [ours, theirs] = await runBoth(need, await target(), flags + format);
        expect(ours).toEqual(theirs);
        expect(ours.code).toBe(code);
      });
}

describe('core', () => same(CORE_CASES, ['']));

describe('apps', () => {
  const apps = () => appsServer(defer);
  const declared = 'tools/call --tool-name plain --tool-arg extension=io.modelcontextprotocol/ui';
  same([
    [0, 'tools/list --app-info', apps],
    [0, 'tools/call --tool-name full --app-info', apps],
    [0, 'tools/call --tool-name missing --app-info', apps],
    [2, 'tools/call --tool-name plain --app-info', apps],
    [2, 'tools/call --tool-name web --app-info', apps],
    [0, 'tools/call --tool-name full', apps],
    [0, 'tools/call --tool-name missing', apps],
  ]);
  same(
    [
      [0, declared, apps],
      [0, `${declared} --advertise-apps`, apps],
      [0, 'tools/list --app-info --advertise-apps', demo],
      [5, 'tools/call --tool-name nope --app-info', apps],
      [1, 'tools/call --app-info', apps],
      [1, 'resources/list --app-info', apps],
      [1, 'tools/list --app-info --strict', apps],
      [1, 'tools/list --app-info --output unwritten', apps],
    ],
    [''],
  );
});

describe('skills', () => {
  const serving = (skills, options?) => () => skillsServer(skills, defer, options);
  const good = serving(['a', 'b', 'c'].map((name) => skill(name)));
  const dynamic = skill('made', ({ entry }) => (entry.resources = 'dynamic'));
  const tampered = skill(
    'bad',
    ({ reads }) => (reads['skill://bad/logo.png'].contents[0].blob = 'AAAAAA=='),
  );
  const undeclared = () => appsServer(defer);
  same([
    [0, 'skills/list', good],
    [0, 'skills/get --uri skill://b/SKILL.md', good],
    [0, 'resources/directory/read --uri skill://a', good],
    [0, 'skills/list --verify', good],
    [0, 'skills/get --uri skill://b/SKILL.md --verify --require-digests', good],
    [7, 'skills/list --verify', serving([skill('a'), tampered])],
  ]);
  same(
    [
      [0, 'resources/directory/read --uri skill://a --cursor b', good],
      [0, 'skills/list --verify', serving([])],
      [1, 'skills/list', undeclared],
      [1, 'skills/get --uri skill://a/SKILL.md', undeclared],
      [1, 'resources/directory/read --uri skill://a', serving([], { declared: {} })],
      [1, 'resources/directory/read --uri other://a', good],
      [1, 'skills/get --uri skill://nope/SKILL.md', good],
      [1, 'skills/get', good],
      [1, 'skills/list --verify', serving([], { results: { 'skills/list': {} } })],
      [
        1,
        'skills/list --verify',
        serving([], { results: { 'skills/list': { skills: [], nextCursor: 'a' } } }),
      ],
      [
        1,
        'skills/get --uri a --verify',
        serving([], { results: { 'skills/get': skill('a').entry } }),
      ],
      [1, 'tools/list --verify', good],
      [1, 'skills/list --require-digests', good],
      [1, 'skills/list --skill-catalog-max-skills 1', good],
      [1, 'skills/list --verify --skill-catalog-max-bytes 0', good],
    ],
    [''],
  );

  const modern = (hints: object) => {
    const capabilities = { resources: {}, extensions: { 'io.modelcontextprotocol/skills': {} } };
    const complete = { resultType: 'complete' };
    const results = {
      'server/discover': {
        ...complete,
        ...CACHE_HINTS,
        supportedVersions: ['2026-07-28'],
        capabilities,
      },
      'skills/list': { ...complete, ...hints, skills: [] },
    };
    return serving([], { results });
  };
  same(
    [
      [0, 'skills/list --verify --protocol-era modern', modern(CACHE_HINTS)],
      [1, 'skills/list --verify --protocol-era modern', modern({})],
    ],
    [''],
  );

  async function sdkServer() {
    const files = {
      'refunds/SKILL.md':
        '---\nname: refunds\ndescription: 退款\nmetadata:\n  version: "1"\n---\r\nSteps.',
      'refunds/forms/表 1.md': 'A form.',
    };
    const skills = await loadSkills(projectWith(files, defer));
    const create = () => new McpServer({ name: 'skills', version: '1' }, { extensions: [skills] });
    return [`${(await serve(toNodeHandler(createMcpHandler(create)), defer)).origin}/mcp`];
  }
  for (const era of ['legacy', 'modern'])
    same(
      [
        'skills/list',
        'skills/list --verify',
        'skills/get --uri skill://refunds/SKILL.md',
        'resources/directory/read --uri skill://refunds',
      ].map((flags) => [0, `${flags} --protocol-era ${era}`, sdkServer]),
      [''],
    );

  const withFile = (name: string, change) =>
    skill(name, ({ entry }) => change(entry.resources[1], entry));
  const withText = (name: string, yaml: string, fields = {}) =>
    skill(
      name,
      ({ entry }) => Object.assign(entry.frontmatter, fields),
      yaml.replace('NAME', `name: ${name}`),
    );
  const twin = JSON.parse(JSON.stringify(skill('a')).replaceAll('skill://a', 'skill://team/a'));
  const faulty = [
    skill('Bad_Name'),
    skill('renamed', ({ entry }) => (entry.frontmatter.name = 'Other')),
    skill('nameless', ({ entry }) => (entry.frontmatter = {})),
    withText('blank', '---\nNAME\ndescription: " "\n---\n', { description: ' ' }),
    withText('long', `---\nNAME\ndescription: ${'a'.repeat(1025)}\n---\n`, {
      description: 'a'.repeat(1025),
    }),
    withText('absent', 'Steps.'),
    withText('broken', '---\nNAME\ndescription: a: b\n---\n'),
    withText('differs', '---\nNAME\ndescription: other\nlicense: MIT\n---\n'),
    withText('yes', '---\nNAME\ndescription: 退款\nbeta: yes\n---\n', { beta: true }),
    withText('windows', '\uFEFF---\r\nNAME\r\ndescription: 退款\r\n---\r\n'),
    withFile('size', (file) => file.size++),
    withFile('negative', (file) => (file.size = -1)),
    withFile('no-size', (file) => delete file.size),
    withFile('no-digest', (file) => delete file.digest),
    withFile('upper', (file) => (file.digest = file.digest.toUpperCase())),
    withFile('twice', (file, entry) => entry.resources.push(file)),
    withFile('no-self', (_, entry) => entry.resources.shift()),
    skill('gone', ({ reads }) => delete reads['skill://gone/logo.png']),
    skill('empty', ({ reads }) => (reads['skill://empty/SKILL.md'].contents = [])),
    skill(
      'lost',
      ({ entry, reads }) => ((entry.resources = 'dynamic'), delete reads['skill://lost/SKILL.md']),
    ),
  ];
  const large = skill('large', ({ entry, reads }) => {
    for (let index = 0; index < 511; index++) {
      const uri = `skill://large/${index}`;
      entry.resources.push({ ...entry.resources[1], uri });
      reads[uri] = { contents: [{ uri, blob: 'iVBORw==' }] };
    }
  });

  test.for([
    ['each fault', 7, '', faulty],
    ['a shared name', 0, '', [skill('a'), twin]],
    ['a dynamic skill', 0, '', [dynamic]],
    ['a dynamic skill', 9, ' --require-digests', [skill('a'), dynamic]],
    ['513 files', 8, '', [large]],
    ['over 16 MiB', 8, '', [withFile('heavy', (file) => (file.size = 2 ** 24))]],
    [
      'too many skills',
      8,
      ' --require-digests --skill-catalog-max-skills 1',
      [dynamic, skill('a')],
    ],
    ['too many bytes', 8, ' --skill-catalog-max-bytes 9', [skill('a'), dynamic]],
    ['a fault before the limit', 7, ' --skill-catalog-max-skills 1', [tampered, skill('a')]],
  ])(
    '--verify differs only in wording for %s, and exits with %i',
    async ([, code, flags, skills], { need }) => {
      const both = await runBoth(need, skillsServer(skills, defer), `skills/list --verify${flags}`);
      const [ours, theirs] = both.map(({ stdout, ...rest }) => ({
        ...rest,
        lines: stdout
          .replace(/"(message|reason|incomplete)":"(?:[^"\\]|\\.)+"/g, '"$1":"…"')
          .split('\n'),
      }));
      expect(ours).toEqual(theirs);
      expect([ours.code, ours.lines.length - 1]).toEqual([code, skills.length]);
    },
  );
});

describe('servers', () => {
  const mcpServers = {
    weather: {
      args: ['server.py', 'a b'],
      cwd: '/srv',
      env: { KEY: 'hunter2' },
      command: 'python',
    },
    Bare: { type: 'stdio', command: 'node', disabled: true },
    old: { type: 'sse', url: 'http://localhost:1/sse' },
    远程: {
      type: 'http',
      url: 'http://localhost:1/mcp',
      headers: { Authorization: 'Bearer hunter2', 'X-Tenant': 'acme' },
      protocolEra: 'modern',
      requestTimeout: 5,
      skillCatalogMaxSkills: 3,
      metadata: { trace: { id: 1, token: 'hunter2' } },
      roots: [{ uri: 'file:///srv' }],
      oauth: {
        scopes: 'read',
        clientId: 'me',
        clientSecret: 'hunter2',
        tokenUrl: 'http://localhost:1/t',
        authorizationParams: { prompt: 'login' },
      },
    },
  };
  const config = () => ['--config', jsonFile({ mcpServers }, defer)];
  const absent = (flag: string) => () => [flag, join(scratchFolder(defer), 'absent.json')];
  same([
    [0, 'servers/list', config],
    [0, 'servers/show --server weather', config],
    [0, 'servers/show --server 远程', config],
  ]);
  same(
    [
      [0, 'servers/show --server Bare', config],
      [0, 'servers/show --server old', config],
      [0, 'servers/show --server 远程 --protocol-era auto --header A:1', config],
      [0, 'servers/show --server weather -e B=2 --cwd /tmp', config],
      [0, 'servers/list', () => ['--catalog', config()[1]]],
      [0, 'servers/list', () => ['--config', jsonFile({ mcpServers: {} }, defer)]],
      [0, 'servers/list', () => []],
      [0, 'servers/list', absent('--catalog')],
      [0, 'servers/list', () => ['http://localhost:1/mcp']],
      [0, 'servers/show --server default', () => ['node', 'server.js']],
      [1, 'servers/list', absent('--config')],
      [1, 'servers/list', () => ['node', ...config()]],
      [1, 'servers/show', config],
      [1, 'servers/show --server nope', config],
      [1, 'servers/list --advertise-apps', config],
      [1, 'servers/list --output unwritten', config],
      [1, 'servers/remove --server old', config],
    ],
    [''],
  );

  test('MCP_CATALOG_PATH names the catalog', async ({ need }) => {
    const [ours, theirs] = await runBoth(need, [], 'servers/list', {
      MCP_CATALOG_PATH: config()[1],
    });
    expect(ours).toEqual(theirs);
    expect(ours.stdout).toContain('weather');
  });
});
