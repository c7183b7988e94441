// One skill, served by hand. The argument names the fault to plant, if any.
import { Buffer } from 'node:buffer';
import { createHash } from 'node:crypto';
import process from 'node:process';
import { createInterface } from 'node:readline';

const fault = process.argv[2];
const FOLDER = `skill://${fault === 'name' ? 'Refunds' : 'refunds'}`;
const [MAIN, GUIDE] = [`${FOLDER}/SKILL.md`, `${FOLDER}/docs/guide.md`];
const UNLISTED = 'skill://secret/SKILL.md';

const frontmatter = {
  name: { name: 'Refunds', uri: 'returns' }[fault] ?? 'refunds',
  description: fault === 'description' ? '' : '处理退款',
  released: '2026-01-15',
};
const body = '# Refunds\n\nAsk **first**. <img src=x onerror="document.title=1">\n';
const files = {
  [MAIN]: `---\nname: ${frontmatter.name}\ndescription: "${frontmatter.description}"\nreleased: 2026-01-15\n---\n${body}`,
  [GUIDE]: '指南\nBe kind.\n',
  [UNLISTED]: '---\nname: secret\ndescription: Unlisted\n---\nFound.\n',
};
const describe = (uri, text = files[uri]) => ({
  uri,
  digest: `sha256:${createHash('sha256').update(text).digest('hex')}`,
  size: Buffer.byteLength(text),
});
const entry = { uri: MAIN, frontmatter, resources: [describe(MAIN), describe(GUIDE)] };
const capabilities = {
  resources: {},
  extensions: { 'io.modelcontextprotocol/skills': { directoryRead: true } },
};
const folders = {
  'skill://secret': [{ uri: UNLISTED, name: 'SKILL.md' }],
  [FOLDER]: [
    { uri: MAIN, name: 'SKILL.md' },
    { uri: `${FOLDER}/docs`, name: 'docs', mimeType: 'inode/directory' },
  ],
  [`${FOLDER}/docs`]: [{ uri: GUIDE, name: 'guide.md' }],
};
const skills = {
  [MAIN]: entry,
  [UNLISTED]: {
    uri: UNLISTED,
    frontmatter: { name: 'secret', description: 'Unlisted' },
    resources: [describe(UNLISTED)],
  },
};
const [listed, resources] = [[entry], []];
const unknown = { code: -32602, message: 'No such thing' };
const codes = {};
const methods = {
  initialize: () => ({
    protocolVersion: '2025-11-25',
    capabilities,
    serverInfo: { name: 'planted', version: '1' },
  }),
  ping: () => ({}),
  'resources/list': () => ({ resources }),
  'resources/read': ({ uri }) => files[uri] && { contents: [{ uri, text: files[uri] }] },
  'resources/directory/read': ({ uri }) => folders[uri] && { resources: folders[uri] },
  'skills/list': () => ({ skills: listed }),
  'skills/get': ({ uri }) => skills[uri] && { skill: skills[uri] },
};

const FAULTS = {
  undeclared: () => delete capabilities.extensions,
  'no-resources': () => delete capabilities.resources,
  'no-list': () => delete methods['skills/list'],
  'no-get': () => delete methods['skills/get'],
  'no-directories': () => delete methods['resources/directory/read'],
  'get-refuses': () => (skills[MAIN] = undefined),
  'get-differs': () => (skills[MAIN] = { ...entry, resources: 'dynamic' }),
  'error-code': () => (codes['skills/get'] = -32603),
  'listed-twice': () => listed.push(entry),
  'file-twice': () => entry.resources.push(describe(GUIDE)),
  'no-main': () => entry.resources.shift(),
  'no-manifest': () => delete entry.resources,
  outside: () => entry.resources.push(describe(UNLISTED)),
  'bare-digest': () => (entry.resources[1].digest = entry.resources[1].digest.slice(7)),
  digest: () => (files[GUIDE] = files[GUIDE].replace('kind', 'rude')),
  crlf: () => (entry.resources[1] = describe(GUIDE, files[GUIDE].replaceAll('\n', '\r\n'))),
  size: () => (entry.resources[1].size = files[GUIDE].length),
  'front-matter': () => (frontmatter.license = 'MIT'),
  date: () => (frontmatter.released = new Date('2026-01-15')),
  unreadable: () => (files[GUIDE] = undefined),
  'unlisted-in-folder': () => entry.resources.pop(),
  'unlisted-in-list': () => {
    resources.push({ uri: `${FOLDER}/extra.md`, name: 'extra' });
    files[`${FOLDER}/extra.md`] = 'Extra';
  },
  'folder-lacks-file': () => folders[`${FOLDER}/docs`].pop(),
  dynamic: () => (entry.resources = 'dynamic'),
  exits: () => (methods['resources/read'] = () => process.exit(1)),
};
FAULTS[fault]?.();

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params = {} } = JSON.parse(line);
  if (id === undefined) return;
  const result = methods[method]?.(params);
  const error = methods[method]
    ? { ...unknown, code: codes[method] ?? unknown.code }
    : { code: -32601, message: 'Method not found' };
  process.stdout.write(
    `${JSON.stringify({ jsonrpc: '2.0', id, ...(result ? { result } : { error }) })}\n`,
  );
});
