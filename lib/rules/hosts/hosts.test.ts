import { expect, test } from 'vitest';
import { problemsOf, testRules } from '@/tests/support/rule-cases';
import { argument, lifecycle, listing, taking, tools } from '@/tests/support/rule-events';
import { HOST_RULES } from '.';

const configFault = (kind) => [
  lifecycle({
    phase: 'start',
    target: 'a',
    configFaults: [{ kind, detail: 'Cline.', fix: 'Do.' }],
  }),
];

testRules(HOST_RULES, {
  'host-config-entry': ['Cline', configFault('entry'), configFault('transport')],
  'host-working-folder': ['Cline', configFault('folder'), configFault('entry')],
  'host-name-characters': [
    'Anthropic API and OpenAI',
    listing({ name: 'shop.logo' }),
    listing({ name: 'shop-logo_2' }),
  ],
  'host-name-length': [
    'Claude Desktop',
    listing({ name: 'a'.repeat(65) }),
    listing({ name: 'a'.repeat(59) }),
  ],
  'host-root-schema': ['VS Code deletes', taking({ anyOf: [{}] }), argument({ anyOf: [{}] })],
  'host-property-key': [
    'Anthropic API refuses "城市"',
    taking({ properties: { 城市: {} } }),
    taking({ properties: { 'a.b-c': {} } }),
  ],
  'host-description-length': [
    'Claude Code',
    listing({ description: 'a'.repeat(2049) }),
    listing({ description: 'a'.repeat(2048) }),
  ],
  'host-tool-count': ['Windsurf', tools(101), tools(100)],
  'host-array-items': [
    'VS Code and OpenAI',
    argument({ type: 'array' }),
    argument({ type: 'array', items: {} }),
  ],
  'host-gemini-keywords': [
    'additionalProperties',
    taking({ additionalProperties: false }),
    taking({ properties: { additionalProperties: {} } }),
  ],
});

test.each([
  ['host-name-length', listing({ name: 'a'.repeat(60) }), 'Cursor'],
  ['host-name-length', listing({ name: 'a'.repeat(129) }), 'Gemini'],
  ['host-name-characters', listing({ name: '3d' }), 'Gemini'],
  ['host-tool-count', tools(129), 'VS Code'],
  ['host-root-schema', taking({ not: {} }), 'OpenAI'],
])('%s names the host', (id, events, host) => {
  expect(problemsOf(id, events)[0].detail).toContain(host);
});
