import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyJson } from '@/tests/support/arbitraries';
import { recorded } from '@/tests/support/recorded';
import { problemsOf, testRules } from '@/tests/support/rule-cases';
import {
  exchange,
  legacy,
  list,
  listing,
  NOT_FOUND,
  opening,
  tool,
} from '@/tests/support/rule-events';
import { appTool, MIME, read, serving, URI, withSettings } from '@/tests/support/view-events';
import { APP_RULES } from '.';
import { linkedFiles } from './linked-files';

const CDN = 'https://cdn.example';
const csp = { resourceDomains: [CDN] };
const script = `<script src="${CDN}/a.js"></script>`;
const listedAs = (inList, inRead) => [
  opening({ capabilities: { tools: {}, resources: {} } }),
  list(appTool()),
  exchange(
    'resources/list',
    {},
    { result: { resources: [{ uri: URI, name: 'v', _meta: { ui: inList } }] } },
    3,
  ),
  read({ _meta: inRead && { ui: inRead } }),
];
const answering = (definition, text) =>
  legacy(
    list(definition),
    exchange('tools/call', { name: 'go' }, { result: { content: [{ type: 'text', text }] } }, 2),
  );
const notFound = (definition) =>
  legacy(list(definition), exchange('resources/read', { uri: URI }, NOT_FOUND, 2));
const ofChatGpt = tool({ _meta: { 'openai/outputTemplate': URI } });
const rulesOf = (events) =>
  recorded(events)
    .history.problems.current()
    .map(({ rule }) => rule.id);

testRules(APP_RULES, {
  'view-uri': [
    'https://a',
    legacy(list(appTool({ resourceUri: 'https://a/b' }))),
    serving({}),
    listing({ _meta: { ui: { resourceUri: null } } }),
  ],
  'view-unreadable': ['Method not found', notFound(appTool()), notFound(tool())],
  'view-no-html': [
    'dist/view.html',
    serving({ text: 'dist/view.html' }),
    serving({ text: undefined, blob: btoa('<p>Hi') }),
  ],
  'view-mime-type': [
    '"text/html"',
    serving({ mimeType: 'text/html' }),
    serving({ mimeType: 'text/html; profile=mcp-app' }),
    serving({ mimeType: 'text/html' }, tool()),
  ],
  'view-undeclared-origin': [
    `${CDN}/a.js`,
    serving({ text: script }),
    withSettings({ csp }, script),
    ...['*.example', 'https://CDN.example:443/', `${CDN}/a.js`].map((source) =>
      withSettings({ csp: { resourceDomains: [source] } }, script),
    ),
    serving({ text: `<!-- ${script} --><script>'<link rel=stylesheet href=${CDN}>'</script>` }),
    serving({
      text: `<link rel="preconnect" href="${CDN}"><script nomodule src="${CDN}"></script>`,
    }),
  ],
  'view-relative-url': [
    '/assets/a.js',
    serving({ text: '<script type="module" crossorigin src="/assets/a.js"></script>' }),
    serving({ text: `<base href="${CDN}"><script src="a.js"></script>` }),
  ],
  'view-misplaced-setting': [
    'on the tool',
    serving({}, appTool({ csp })),
    serving({ _meta: { ui: { csp } } }, appTool({ csp })),
  ],
  'view-csp-entry': [
    'unsafe-eval',
    withSettings({ csp: { resourceDomains: ["'unsafe-eval'", CDN] } }),
    withSettings({ csp: { ...csp, frameDomains: null } }),
  ],
  'view-misspelt-key': [
    'connect_domains',
    withSettings({ csp: { connect_domains: [CDN] } }),
    withSettings({ csp: { redirectDomains: [CDN] }, preferredDisplayMode: 'inline' }),
  ],
  'view-visibility': [
    'not a list',
    legacy(list(appTool({ visibility: 'app' }))),
    legacy(list(appTool({ visibility: ['app'] }))),
  ],
  'view-no-fallback': [
    'get nothing',
    answering(appTool(), ' '),
    answering(appTool(), 'A chart.'),
    answering(tool(), ''),
    answering(appTool({ visibility: ['app'] }), ''),
  ],
  'view-csp-differs': [
    'Only resources/list',
    listedAs({ csp }, undefined),
    listedAs({ csp }, { csp }),
    withSettings({ csp }),
  ],
  'view-domain': [
    'Claude refuses',
    withSettings({ domain: 'https://a.example' }),
    withSettings({}),
  ],
  'view-flat-key': [
    'only',
    listing({ _meta: { 'ui/resourceUri': URI } }),
    listing({ _meta: { 'ui/resourceUri': URI, ui: { resourceUri: URI } } }),
  ],
  'view-openai-keys': [
    'outputTemplate',
    legacy(list(ofChatGpt)),
    listing({ _meta: { 'openai/outputTemplate': URI, ui: { resourceUri: URI } } }),
  ],
  'view-needs-openai': [
    'no ui/initialize',
    serving({ text: '<script>show(window.openai.toolOutput)</script>' }),
    serving({ text: '<script>window.openai ?? send("ui/initialize")</script>' }),
    serving({ text: `${script}<script>window.openai</script>` }),
  ],
  'view-large': ['MB', serving({ text: '<p>'.repeat(1_700_000) }), serving({})],
  'view-changed': [
    'cache',
    [
      serving({}),
      serving({ text: '<p>Bye' })
        .flat(Infinity)
        .map((event) => ({ ...event, run: 2 })),
    ],
    [serving({}), read({}, 3)],
  ],
});

/** Applies a fix that ends in a key and its value. */
const lineOf = (fix: string) => JSON.parse(`{${fix.replace(/^.*? set /, '')}}`);

test('an app for ChatGPT gets only hints, and none once their fixes are applied', () => {
  const _meta = {
    'openai/widgetCSP': { resource_domains: [CDN] },
    'openai/widgetPrefersBorder': true,
  };
  const content = { mimeType: 'text/html+skybridge', text: script, _meta };
  const problems = recorded(serving(content, ofChatGpt)).history.problems.current();
  expect(problems.map(({ rule }) => rule.severity)).toEqual(Array(4).fill('hint'));
  const [uri, type, origins, border] = problems.map(({ fix }) => fix);
  expect(type).toContain(MIME);
  const ui = { ...lineOf(origins), ...lineOf(border) };
  const fixed = { text: script, _meta: { ..._meta, ui } };
  expect(rulesOf(serving(fixed, tool({ _meta: { ...ofChatGpt._meta, ui: lineOf(uri) } })))).toEqual(
    [],
  );
});

test('one line of csp keeps what is declared, and adds all that the HTML needs', () => {
  const html = `<base href="https://b.example/x/"><LINK REL=stylesheet href='//f.example/c?a&amp;b'>${script}<script src=a.js></script>`;
  const declared = { csp: { connectDomains: ['wss://live.example'], ...csp } };
  const [{ fix }] = problemsOf('view-undeclared-origin', withSettings(declared, html));
  expect(lineOf(fix).csp).toEqual({
    connectDomains: ['wss://live.example'],
    resourceDomains: [CDN, 'https://f.example', 'https://b.example'],
    baseUriDomains: ['https://b.example'],
  });
  expect(rulesOf(withSettings(lineOf(fix), html))).toEqual([]);
});

test('a csp that differs between list and read is fixed by one line for both', () => {
  const [{ fix }] = problemsOf(
    'view-csp-differs',
    listedAs({ csp }, { csp: { frameDomains: [CDN] } }),
  );
  expect(lineOf(fix).csp).toEqual({ ...csp, frameDomains: [CDN] });
  expect(rulesOf(listedAs(lineOf(fix), lineOf(fix)))).toEqual([]);
});

test.each([
  [{ csp: { 'connect-src': [CDN] } }, 'to "connectDomains"'],
  [{ csp: { scriptSrc: [CDN] } }, 'to "resourceDomains"'],
  [{ permissions: { 'clipboard-write': {} } }, 'to "clipboardWrite"'],
  [{ csp: { connectDomains: CDN } }, `["${CDN}"]`],
  [{ csp: { connectDomains: [`${CDN}/v1?key=1`] } }, `with "${CDN}"`],
])('%j gets its own fix', (ui, fix) => {
  expect(recorded(withSettings(ui)).history.problems.current()).toMatchObject([
    { fix: expect.stringContaining(fix) },
  ]);
});

test("a view's problem goes once it is read without it", () => {
  expect(rulesOf([serving({ mimeType: 'text/html' }), read({}, 3)])).toEqual([]);
});

test('no settings make a rule throw', () => {
  const keys = ['csp', 'permissions', 'domain', 'connectDomains', 'visibility', 'resource_domains'];
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      anyJson,
      fc.constant(CDN),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom(...keys), tie('value')),
    ),
  }));
  fc.assert(
    fc.property(value, (ui) => {
      const events = serving({ text: script, _meta: { ui, 'openai/widgetCSP': ui } }, appTool(ui));
      for (const { detail } of recorded(events).history.problems.current())
        expect(detail).toMatch(/\w.*\.$|…$/s);
    }),
  );
});

test('a script is found among any other markup, but never inside a comment', () => {
  const parts = ['<p>', '<', '>', '"', '<script>"<!--"</script>', '<style></style>', '<link>', ' '];
  const markup = fc.array(fc.constantFrom(...parts)).map((chosen) => chosen.join(''));
  fc.assert(
    fc.property(markup, markup, (before, after) => {
      expect(linkedFiles(before + script + after)).toEqual([
        { kind: 'script', address: `${CDN}/a.js` },
      ]);
      expect(linkedFiles(`${before}<!--${script}-->${after}`)).toEqual([]);
    }),
  );
});

test('an app may give its view more than it tells the model', () => {
  const result = { content: [{ type: 'text', text: 'Done' }], structuredContent: { total: 18 } };
  const calling = (definition) =>
    legacy(list(definition), exchange('tools/call', { name: 'go' }, { result }, 2));
  expect(rulesOf(calling(tool()))).toContain('host-text-differs');
  expect(rulesOf(calling(appTool()))).not.toContain('host-text-differs');
  expect(rulesOf(calling(appTool({ visibility: ['app'] })))).not.toContain('host-text-differs');
});
