import { testRules } from '@/tests/support/rule-cases';
import { argument, legacy, list, listing, marked, taking, tool } from '@/tests/support/rule-events';
import { DEFINITION_RULES } from '.';

testRules(DEFINITION_RULES, {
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
  ],
  'invalid-default': [
    '/inputSchema/properties/a/default',
    argument({ type: 'string', default: null }),
    argument({ anyOf: [{ type: 'string' }, { type: 'null' }], default: null }),
  ],
  'repeated-name': ['"go"', legacy(list(tool(), tool())), legacy(list(tool()), list(tool()))],
  'no-description': [
    'only its name',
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
