// The values that the differential tests put in place of right ones. Many of them are right too.

const nested = (levels: number) => (levels === 0 ? 1 : [nested(levels - 1)]);

/** For any field. `undefined` removes it. */
export const ANY_VALUE = [
  ...[undefined, null, true, false, 0, -5, 1.5, 2 ** 63, '', 'text', '5', 'cut \ud83d'],
  ...[[], [null], ['a', 'a'], {}, { a: 1 }, { a: nested(220) }],
];

export const DIALECTS = [
  'https://json-schema.org/draft/2020-12/schema',
  'https://json-schema.org/draft/2019-09/schema',
  'http://json-schema.org/draft-07/schema#',
  'https://json-schema.org/draft-07/schema',
  'http://json-schema.org/draft-06/schema#',
  'http://json-schema.org/draft-04/schema#',
  'http://json-schema.org/schema#',
  'https://spec.openapis.org/oas/3.0/schema/2021-09-28',
];

const URIS = [
  ...['my notes.txt', '/tmp/a.txt', 'C:\\notes.txt', 'file:///my notes.txt', 'file:///说明.txt'],
  ...['notes://my notes', 'notes://笔记', 'my_notes://a', 'notes://a:b', 'info://', 'http://'],
  ...['urn:isbn:1', 'https://example.com:99999/', 'notes://{id}', 'file://C:/a.txt', ' notes://a'],
];
const TIMES = [
  ...['2026-01-12T15:00:58', '2026-01-12', '2026-01-12 15:00:58Z', '2026-01-12T15:00Z'],
  ...['2026-01-12T15:00:58.123456+08:00', '2026-01-12T15:00:58+0800', '2026-02-30T00:00:00Z'],
];
const BASE64 = ['AA', 'A', 'AA_-', 'AAAA\nAAAA', "b'AAAA'", 'data:image/png;base64,AAAA'];
const PATTERNS = [
  ...['(', '(?P<a>.)', '(?<a>.)', '^\\p{L}+$', '\\-', '(?i)oslo', '\\u{4f}', '[^]', '\\\\p{2}|O'],
  ...['(?<!a+)O', '(?<!ab)O', '(?<=^|,)O', '[\\w-.]', '^[\\u4e00-\\u9fa5a-zA-Z]+$', 'O\\Z'],
];

/** For the field of this name. */
export const BY_KEY = {
  uri: URIS,
  url: URIS,
  src: URIS,
  websiteUrl: URIS,
  lastModified: TIMES,
  data: BASE64,
  blob: BASE64,
  pattern: PATTERNS,
  type: [
    'object',
    'array',
    'str',
    'text',
    'image',
    ['string', 'null'],
    ['object'],
    ['null', 'null'],
  ],
  $ref: [
    '#',
    '#/$defs/None',
    '#/$defs/Day',
    '#/properties/city',
    '#/required',
    '#Day',
    'https://example.com/a',
  ],
  required: [['city', 'city'], ['constructor']],
  role: ['assistant', 'system'],
  method: ['ping', 'tools/list', 'roots/list'],
  mode: ['form', 'url'],
  resultType: ['success', 'input_required', 'task'],
  cacheScope: ['none', 'public'],
  protocolVersion: ['2025-06-18', '2024-11-05', '2024-10-07', '2026-07-28', '1.0'],
  supportedVersions: [['2025-11-25'], ['2025-11-25', '2026-07-28']],
  values: [Array(101).fill('a')],
};

const entries = (values: Record<string, unknown[]>) =>
  Object.entries(values).flatMap(([key, list]) => list.map((value) => [key, value]));

/** Keys to add to any object outside a schema. */
export const EXTRA_KEYS = entries({
  status: ['ok'],
  resultType: ['complete', 'input_required', 5],
  ttlMs: [-5],
  task: [{ taskId: 't' }],
  requestState: [5],
  nextCursor: [null, ''],
  annotations: [null, { lastModified: '2026-01-12' }],
  structuredContent: [null, [1]],
  outputSchema: [null, {}, { type: 'array' }],
  _meta: [null, { progressToken: null }, { 'io.modelcontextprotocol/related-task': 5 }],
});

/** Keywords to add to any part of a schema. */
export const EXTRA_KEYWORDS = entries({
  $schema: DIALECTS,
  $id: ['https://example.com/a', 'a', '#a', 'a b', ''],
  id: ['a'],
  $anchor: ['Day', '1 a'],
  $dynamicRef: ['#', '#none', 5],
  $async: [true],
  $ref: BY_KEY.$ref,
  $comment: ['a', 5],
  deprecated: [true, 'yes'],
  nullable: [true, false, 'yes'],
  enum: [[], ['Oslo', 'Oslo']],
  const: [null],
  format: ['date-time', 'int32', 'path', 'byte'],
  formatMinimum: ['2026-01-01'],
  exclusiveMinimum: [true, 0],
  multipleOf: [0.1, 0],
  items: [[{ type: 'integer' }], false],
  prefixItems: [[{ type: 'string' }]],
  minContains: [-1, 1],
  contentEncoding: ['base64', 5],
  additionalProperties: [false, 'no'],
  unevaluatedProperties: [false],
  patternProperties: PATTERNS.map((pattern) => ({ [pattern]: {} })),
  properties: [{ a: true }, { a: false }, { constructor: { type: 'string' } }],
  dependentRequired: [{ city: ['zip'] }, { city: 'zip' }],
  dependencies: [{ city: ['zip'] }, { city: 5 }, { city: { type: 'str' } }],
  required: [true, []],
  not: [{}],
  oneOf: [[{}, {}]],
  discriminator: [{ propertyName: 'kind' }],
  'x-mcp-header': ['City', 'a b'],
});

const FORMATTED = [
  ...TIMES,
  ...URIS,
  ...BASE64,
  ...['15:00:58', '15:00:58Z', 'PT1.5S', 'P1Y1D', 'a@localhost', 'a@example.com', 'example.com.'],
  ...['192.168.01.1', '::1', '3f2b8c1e7a4d4e6f9b0a5c1d2e3f4a51', 'http://localhost/'],
];
const FORMATS =
  'date-time date time duration email hostname ipv4 ipv6 uri uri-reference url uuid byte regex path';
const PAIR = [{ type: 'string' }, { type: 'integer' }];
const PAIRS = [['a', 1], ['a', 'b'], ['a', 1, 2], []];

/** Schemas about which validators disagree, each with values near its limits. */
export const CONTESTED: [schema: object, values: unknown[]][] = [
  ...FORMATS.split(' ').map((format) => [{ type: 'string', format }, FORMATTED]),
  [{ anyOf: [{ type: 'string', format: 'date-time' }, { type: 'null' }] }, [...TIMES, null]],
  [{ oneOf: [{ format: 'date' }, { format: 'email' }] }, ['2026-01-12', 'a']],
  [{ type: 'integer', format: 'int32' }, [1, 2 ** 31, 1.5]],
  [{ type: 'number', multipleOf: 0.01 }, [0.07, 0.5, 19.99, 0.001]],
  [{ type: 'string', nullable: true }, [null, 'a']],
  [{ type: 'string', maxLength: 1 }, ['😀', '天气']],
  [{ type: 'string', pattern: '^\\w+$' }, ['天气', 'a\n', 'a']],
  [{ type: 'array', prefixItems: PAIR }, PAIRS],
  [{ type: 'array', prefixItems: PAIR, items: false }, PAIRS],
  [{ type: 'array', prefixItems: PAIR, items: { type: 'integer' } }, PAIRS],
  [{ type: 'array', items: PAIR, additionalItems: false }, PAIRS],
  [{ type: 'array', contains: { type: 'null' }, minContains: 0 }, PAIRS],
  [
    { type: 'array', uniqueItems: true },
    [
      [1, true],
      [1, 1],
      [{}, []],
    ],
  ],
  [{ type: 'object', properties: { valueOf: { type: 'string' } } }, [{}, { valueOf: 'a' }]],
  [{ $ref: '#/properties/value' }, [1]],
];
