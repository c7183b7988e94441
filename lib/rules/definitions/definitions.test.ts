import { testRules } from '@/tests/support/rule-cases';
import {
  argument,
  block,
  exchange,
  legacy,
  list,
  listing,
  marked,
  modern,
  taking,
  tool,
} from '@/tests/support/rule-events';
import { DEFINITION_RULES } from '.';

const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';
const giving = (schema) => listing({ outputSchema: { type: 'object', ...schema } });
const withId = (name, more = {}) =>
  tool({ name, outputSchema: { $id: 'a', type: 'object', ...more } });
const resource = (more) =>
  legacy(
    exchange(
      'resources/list',
      {},
      { result: { resources: [{ name: 'a', uri: 'notes://a', ...more }] } },
    ),
  );
const refusing = (inputSchema, params = { arguments: {} }) => {
  const text = 'Input validation error: Invalid arguments for tool go: Invalid input';
  const result = { content: [{ type: 'text', text }], isError: true };
  return legacy(
    list(tool({ inputSchema })),
    exchange('tools/call', { name: 'go', ...params }, { result }, 2),
  );
};
const city = (description) =>
  listing({
    description,
    inputSchema: { type: 'object', properties: { city: { type: 'string' } } },
  });

testRules(DEFINITION_RULES, {
  'boolean-schema': [
    '/inputSchema/properties/a is true',
    argument(true),
    argument({ type: 'array', items: true }),
    modern(list(tool({ inputSchema: { type: 'object', properties: { a: true } } }))),
  ],
  'unknown-dialect': [
    'openapis',
    taking({ $schema: 'https://spec.openapis.org/oas/3.0/schema/2021-09-28' }),
    taking({ $schema: 'http://json-schema.org/draft-04/schema#' }),
    giving({ $schema: DRAFT_7 }),
  ],
  'older-output-dialect': [
    'draft-07 in "a", "b", "c" and 2 more',
    legacy(list(...[...'abcde'].map((name) => withId(name, { $schema: DRAFT_7 })))),
    taking({ $schema: DRAFT_7 }),
    giving({}),
  ],
  'refused-output-schema': [
    'has a named group',
    giving({ properties: { a: { pattern: '(?<year>\\d+)' } } }),
    giving({ properties: { a: { pattern: '(?<!a|b)\\\\p[(?<]', format: 'path' } } }),
    giving({ properties: { a: { type: 'str', format: 'date' } } }),
  ],
  'repeated-schema-id': [
    'also the $id in the tool "a"',
    legacy(list(withId('a'), withId('b', { maxProperties: 1 }))),
    legacy(list(withId('a'), withId('b'))),
  ],
  'no-parameter-description': [
    '"go.city"',
    city('The weather in a city.'),
    city('The weather.\n\nArgs:\n    city (str): Its name.'),
    city('查询天气\ncity：城市名'),
    argument({ anyOf: [{ type: 'string', description: 'A city.' }, { type: 'null' }] }),
    argument({ enum: ['metric', 'imperial'] }),
  ],
  'unlisted-arguments': [
    'lists no parameters',
    refusing({ type: 'object', properties: {} }),
    refusing({ type: 'object', properties: {} }, {}),
    refusing({ type: 'object', properties: { a: {} } }),
    refusing({ type: 'object', additionalProperties: false }),
  ],
  'invalid-uri': [
    '"my notes.txt"',
    resource({ uri: 'my notes.txt' }),
    resource({ uri: 'info://' }),
    block({ type: 'text', text: '', uri: 'not meant' }),
  ],
  'rewritten-uri': [
    '"file:///a%20b"',
    resource({ uri: 'file:///a b' }),
    resource({ uri: 'file:///a%20b' }),
  ],
  'invalid-last-modified': [
    '"2026-01-12T15:00:58"',
    resource({ annotations: { lastModified: '2026-01-12T15:00:58' } }),
    resource({ annotations: { lastModified: '2026-01-12T15:00:58.123456+08:00' } }),
  ],
  'missing-schema': [
    '"input_schema"',
    listing({ inputSchema: undefined, input_schema: {} }),
    listing({}),
  ],
  'invalid-schema': [
    '/inputSchema/properties/a/type',
    argument({ type: 'str' }),
    argument({ type: ['string', 'null'] }),
    taking({ properties: { type: { type: 'string' }, required: { const: { type: 5 } } } }),
  ],
  'dangling-ref': [
    '#/$defs/B',
    argument({ $ref: '#/$defs/B' }),
    argument({ $ref: '#/$defs/B' }, { $defs: { B: {} } }),
    argument({ $ref: '#' }),
    argument({ $dynamicRef: '#node' }, { $dynamicAnchor: 'node' }),
  ],
  'remote-ref': [
    'example.com',
    argument({ $ref: 'https://example.com/a.json' }),
    argument({ $ref: '#' }),
  ],
  'unportable-pattern': [
    '/inputSchema/properties/a',
    argument({ pattern: '(?P<year>\\d+)' }),
    argument({ pattern: '^\\d+$' }),
  ],
  'required-not-property': [
    'the property is "city"',
    taking({ properties: { city: {} }, required: ['citty'] }),
    taking({ allOf: [{ properties: { city: {} } }], required: ['city'] }),
    taking({ properties: { city: {}, zip: {} }, dependencies: { zip: { required: ['city'] } } }),
    argument({ properties: { zip: {} } }, { if: { properties: { a: { required: ['zip'] } } } }),
  ],
  'invalid-default': [
    '/inputSchema/properties/a/default',
    argument({ type: 'string', default: null }),
    argument({ anyOf: [{ type: 'string' }, { type: 'null' }], default: null }),
  ],
  'repeated-name': [
    '"go"',
    legacy(list(tool(), tool())),
    legacy(list(tool()), list(tool())),
    legacy(
      list(tool()),
      exchange('tools/list', { cursor: null }, { result: { tools: [tool()] } }, 2),
    ),
  ],
  'no-description': [
    'only by its name',
    listing({ description: ' ' }),
    listing({ description: '查询天气' }),
  ],
  'invisible-characters': [
    'U+200B',
    listing({ description: 'Go\u200Bes' }),
    listing({ description: 'A family 👨‍👩‍👧\n\tgoes' }),
  ],
  'invalid-param-header': [
    '"A"',
    marked('array'),
    marked('string'),
    argument({ type: 'array', 'x-mcp-header': 'A' }),
  ],
  'tool-name': ['"天"', listing({ name: '天气' }), listing({ name: 'shop.logo' })],
});
