import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SKILL_READERS } from '@/proxy/store/skill-readers';
import { anyJson, runs } from '@/tests/support/arbitraries';
import { recorded } from '@/tests/support/recorded';
import { problemsOf, testRules } from '@/tests/support/rule-cases';
import { exchange, MODERN, NOT_FOUND, opening } from '@/tests/support/rule-events';
import { SKILL_RULES } from '.';

const MAIN = 'skill://a/SKILL.md';
const TEXT = '---\nname: a\ndescription: 说明\n---\n';
const FRONT = { name: 'a', description: '说明' };
const extension = (settings: unknown = { directoryRead: true }) => ({
  extensions: { 'io.modelcontextprotocol/skills': settings },
});
const declaring = (capabilities = { resources: {}, ...extension() }) => opening({ capabilities });
const file = (uri = MAIN, text = TEXT) => ({
  uri,
  digest: `sha256:${SKILL_READERS.sha256(text)}`,
  size: Buffer.byteLength(text),
});
const skill = (more = {}) => ({ uri: MAIN, frontmatter: FRONT, resources: [file()], ...more });
const list = (...skills) => exchange('skills/list', {}, { result: { skills } });
const listing = (more = {}, ...then) => [declaring(), list(skill(more)), then];
const front = (more) => listing({ frontmatter: { ...FRONT, ...more } });
const having = (...files) => listing({ resources: [file(), ...files] });
const read = (text = TEXT, uri = MAIN, served = uri) =>
  exchange('resources/read', { uri }, { result: { contents: [{ uri: served, text }] } }, 2);
const serving = (text, more = {}) =>
  listing({ resources: [file(MAIN, text)], frontmatter: { ...FRONT, ...more } }, read(text));
const withLine = (line) => TEXT.replace('\n---', `\n${line}\n---`);
const get = (answer, uri = MAIN) => exchange('skills/get', { uri }, answer, 3);
const folder = (answer) => exchange('resources/directory/read', { uri: 'skill://a' }, answer, 4);
const many = (count) => Array.from({ length: count }, (_, n) => file(`skill://a/${n}`));
const refusal = (code) => ({ error: { code, message: 'No' } });
const outcomeOf = (events, uri = MAIN) =>
  recorded(events).history.skills?.skillAt(uri)?.verdict().outcome;

testRules(SKILL_RULES, {
  'skill-capability': ['not resources', declaring(extension()), declaring(), opening()],
  'skill-uri': [
    'folder in the URI',
    front({ name: 'b' }),
    listing(),
    listing({ uri: 'git://host/x/a/SKILL.md' }),
  ],
  'skill-name': ['"a--b"', front({ name: 'a--b' }), front({ name: 'a-1' })],
  'skill-front-matter': [
    '1,025 characters',
    front({ description: 'x'.repeat(1025) }),
    front({ description: '😀'.repeat(1024), metadata: { v: '1' }, version: 1 }),
  ],
  'skill-manifest': [
    'listed twice',
    having(file('skill://a/表'), file('skill://a/%E8%A1%A8')),
    having(file('skill://a/b/SKILL.md')),
  ],
  'skill-digest': [
    'has the digest',
    listing({}, read(`${TEXT}!`)),
    listing({}, read()),
    listing({ resources: 'dynamic' }, read()),
  ],
  'skill-front-matter-differs': [
    'For license',
    serving(withLine('license: MIT')),
    serving(`\uFEFF${TEXT.replaceAll('\n', '\r\n')}`),
  ],
  'skill-unreadable-file': [
    'no contents with that URI',
    listing({}, read(TEXT, MAIN, 'skill://b/SKILL.md')),
    listing({}, read(TEXT, MAIN, 'skill://a/SKILL%2Emd')),
  ],
  'skill-unlisted-file': [
    'does not list it',
    listing({}, read('', 'skill://a/b')),
    listing({}, read('', 'skill://ab/c')),
    listing({ resources: 'dynamic' }, read('', 'skill://a/b')),
  ],
  'skill-get': [
    'refused to give',
    listing({}, get(refusal(-32602))),
    listing({}, get(refusal(-32602), 'skill://b/SKILL.md')),
  ],
  'skill-directory': [
    'Method not found',
    listing({}, folder(NOT_FOUND)),
    listing({}, folder({ result: { resources: [{ uri: MAIN }] } })),
    [declaring({ resources: {}, ...extension({}) }), list(skill()), folder(NOT_FOUND)],
  ],
  'skill-get-differs': [
    'different files',
    listing({}, get({ result: { skill: skill({ resources: 'dynamic' }) } })),
    listing({}, get({ result: { skill: skill({ _meta: {} }) } })),
  ],
  'skill-ambiguous-yaml': [
    'YAML 1.2',
    serving(withLine('v: 1.10'), { v: '1.10' }),
    serving(withLine('v: "1.10"'), { v: '1.10' }),
  ],
  'skill-too-large': ['513 files', having(...many(512)), having(...many(511))],
  'skill-unchecked': [
    'not compared',
    serving(withLine(`#${'x'.repeat(70_000)}`)),
    serving(TEXT + 'x'.repeat(70_000)),
  ],
  'skill-dynamic': ['no file can be verified', listing({ resources: 'dynamic' }), listing()],
});

test.each(['skill://a/%2E%2E%2Fb', 'skill://ab/c', 'skill://a/b?c', 'skill://a/b/', 'c.md'])(
  '%s is no file of the skill',
  (uri) => {
    expect(problemsOf('skill-manifest', having(file(uri)))[0].detail).toContain('is no file in');
  },
);

test.each([
  ['CRLF line ends', TEXT.replaceAll('\n', '\r\n')],
  ['a byte order mark', `\uFEFF${TEXT}`],
  ['a final line break', `${TEXT}\n`],
])('a digest of the text with %s is explained', (cause, hashed) => {
  const [{ detail }] = problemsOf(
    'skill-digest',
    listing({ resources: [file(MAIN, hashed)] }, read()),
  );
  expect(detail).toContain(`with ${cause}.`);
});

test('a skill is verified only once each file has been read against its present entry', () => {
  const resources = [file(), file('skill://a/b', 'B')];
  const both = [read(), read('B', 'skill://a/b')];
  expect(outcomeOf(listing({ resources }, read()))).toBe('incomplete');
  expect(outcomeOf(listing({ resources }, both))).toBe('verified');
  expect(outcomeOf(listing({ resources }, both, read('C', 'skill://a/b')))).toBe('failed');
  expect(outcomeOf(listing({ resources }, both, list(skill())))).toBe('incomplete');
  expect(outcomeOf(listing({}, read(), list()))).toBeUndefined();
  expect(outcomeOf(listing({ resources: 'dynamic' }, read()))).toBe('unverifiable');
  expect(outcomeOf(serving(withLine('v: yes'), { v: true }))).toBe('doubtful');
  expect(outcomeOf([declaring(), get({ result: { skill: skill() } }), read()])).toBe('verified');
});

test('a server that does not declare the extension is not held to it', () => {
  const events = [declaring({ resources: {} }), list(skill({ frontmatter: 1 })), read('x')];
  expect(
    recorded(events)
      .history.problems.current()
      .map(({ rule }) => rule.id),
  ).toEqual(['undeclared-capability']);
});

test('a modern result needs its caching hints', () => {
  const discovered = { result: { supportedVersions: ['2026-07-28'], capabilities: extension() } };
  const events = [
    exchange('server/discover', MODERN, discovered, 0),
    exchange(
      'skills/get',
      { uri: MAIN, ...MODERN },
      { result: { resultType: 'complete', skill: skill() } },
    ),
  ];
  expect(problemsOf('message-schema', events).map(({ detail }) => detail)).toContain(
    'In the response to skills/get, /result/ttlMs is required.',
  );
});

test('no malformed entry or answer is verified, or stops the rules', () => {
  fc.assert(
    fc.property(
      fc.constantFrom('frontmatter', 'resources'),
      anyJson,
      anyJson,
      (key, part, result) => {
        const events = listing({ [key]: part }, get({ result }), folder({ result }), read());
        expect(outcomeOf(events)).not.toBe('verified');
        expect(outcomeOf([declaring(), list(part), read()])).toBeUndefined();
      },
    ),
    runs(50),
  );
});
