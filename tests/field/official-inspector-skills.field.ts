// Compares --cli with the official Inspector: skills.
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { loadSkills } from '@modelcontextprotocol/server/ext/skills/node';
import { expect } from 'vitest';
import { serve } from '../support/http-servers';
import { appsServer, skill, skillsServer } from '../support/official-servers';
import { projectWith } from '../support/paths';
import { defer, test } from './support/field-test';
import { runBoth, same } from './support/official-comparison';

const CACHE_HINTS = { ttlMs: 0, cacheScope: 'private' };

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
  ['too many skills', 8, ' --require-digests --skill-catalog-max-skills 1', [dynamic, skill('a')]],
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
