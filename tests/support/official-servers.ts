// Servers and configs for the tests of --cli.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { projectWith, testServer, type Defer } from './paths';

const MIME_TYPE = 'text/html;profile=mcp-app';

export function jsonFile(value: unknown, defer: Defer) {
  return join(projectWith({ 'file.json': JSON.stringify(value) }, defer), 'file.json');
}

const extensionServer = (content: object, defer: Defer) => [
  process.execPath,
  testServer('extensions.js'),
  jsonFile(content, defer),
];

export function appsServer(defer: Defer) {
  const tool = (name: string, _meta?: object) => ({ name, inputSchema: { type: 'object' }, _meta });
  const app = (name: string, ui = {}) => tool(name, { ui: { resourceUri: `ui://${name}`, ...ui } });
  const view = (uri: string, ui?: object) => ({
    uri,
    mimeType: MIME_TYPE,
    text: '<p>',
    _meta: ui && { ui },
  });
  const settings = {
    prefersBorder: false,
    domain: 'view.example',
    permissions: { camera: {} },
    csp: { connectDomains: ['https://api.example'] },
  };
  const tools = [
    tool('plain'),
    app('full', { visibility: ['app'] }),
    tool('flat', { 'ui/resourceUri': 'ui://full' }),
    tool('web', { ui: { resourceUri: 'https://view.example' } }),
    tool('number', { ui: { resourceUri: 7 } }),
    tool('hidden', { ui: { visibility: ['app'] } }),
    tool('openai', { 'openai/outputTemplate': 'ui://full' }),
    ...['missing', 'outer', 'respelled', 'elsewhere', 'empty', 'html'].map((name) => app(name)),
  ];
  const reads = {
    'ui://full': { contents: [view('ui://full', settings)] },
    'ui://outer': { contents: [view('ui://other')], _meta: { ui: { domain: 'outer', csp: null } } },
    'ui://respelled': { contents: [view('ui://a'), view('UI://Respelled/', settings)] },
    'ui://elsewhere': { contents: [view('ui://a', settings), view('ui://b')] },
    'ui://empty': { contents: [] },
    'ui://html': { contents: [{ uri: 'ui://html', mimeType: 'text/html', blob: 'PHA+' }] },
  };
  return extensionServer({ capabilities: { tools: {}, resources: {} }, tools, reads }, defer);
}

/** A conforming skill as `{ entry, reads }`. `change` may alter either. */
export function skill(
  name: string,
  change?: (made: { entry; reads }) => unknown,
  markdown?: string,
) {
  const uri = `skill://${name}/SKILL.md`;
  const contents = [
    { uri, text: markdown ?? `---\nname: ${name}\ndescription: 退款\n---\nSteps.\n` },
    { uri: `skill://${name}/logo.png`, blob: 'iVBORw==' },
  ];
  const resources = contents.map(({ uri, text, blob }) => {
    const bytes = blob ? Buffer.from(blob, 'base64') : Buffer.from(text);
    const digest = `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
    return { size: bytes.length, digest, uri };
  });
  const made = {
    entry: { resources, frontmatter: { description: '退款', name }, uri },
    reads: Object.fromEntries(contents.map((content) => [content.uri, { contents: [content] }])),
  };
  change?.(made);
  return made;
}

/** Serves these skills, two on a page. */
export function skillsServer(
  skills,
  defer: Defer,
  { declared = { directoryRead: true } as object, results = {} } = {},
) {
  const entries = skills.map(({ entry }) => entry);
  const pages = Array.from({ length: Math.ceil(entries.length / 2) || 1 }, (_, page) =>
    entries.slice(page * 2, page * 2 + 2),
  );
  const capabilities = {
    resources: {},
    extensions: { 'io.modelcontextprotocol/skills': declared },
  };
  const reads = Object.assign({}, ...skills.map(({ reads }) => reads));
  return extensionServer({ capabilities, pages, reads, results }, defer);
}
