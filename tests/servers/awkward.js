// A server whose tools and results each host treats in its own way. It uses no SDK, which would repair them.
import process from 'node:process';
import { lines, RESULTS } from './awkward-results.js';
import { greeting, send, serve, text } from './by-hand.js';

const object = (properties = {}, more = {}) => ({ type: 'object', properties, ...more });
const tool = (name, inputSchema = object(), more = {}) => ({
  name,
  description: `About ${name}.`,
  inputSchema,
  ...more,
});

const largeEnum = { type: 'string', enum: Array.from({ length: 900 }, (_, n) => `v${n}`) };

const TOOLS = [
  tool('give', object({ kind: { type: 'string' } }, { required: ['kind'] })),
  tool('files.read'),
  tool('get-sum'),
  tool('9 lives😀'),
  tool(`long_${'abcdefghij'.repeat(6)}_tail`),
  tool(`longer_${'abcdefghij'.repeat(12)}`),
  tool('查询天气'),
  tool('查询时间'),
  tool('undescribed', { type: 'object' }, { description: undefined }),
  tool('wordy', object(), { title: 'Wordy', description: ` ${lines(400)}\n` }),
  tool(
    'constrained',
    object(
      {
        城市: {
          type: 'string',
          title: 'City',
          description: '城市名',
          minLength: 2,
          pattern: '^.+$',
        },
        days: { type: 'integer', minimum: 1, exclusiveMaximum: 8, default: 3 },
        level: { type: 'integer', enum: [1, 2] },
        when: { type: 'string', format: 'date', maxLength: 10, examples: ['2026-01-01'] },
        tags: { type: 'array', minItems: 1, maxItems: 3, uniqueItems: true },
        pair: { type: 'array', prefixItems: [{ type: 'number' }, { type: 'string' }] },
        note: { anyOf: [{ type: 'string', maxLength: 5 }, { type: 'null' }], default: null },
        either: { oneOf: [{ type: 'string' }, { type: 'number' }] },
        all: { allOf: [{ type: 'string' }] },
        nullable: { type: ['string', 'null'] },
        fixed: { const: 'x' },
        untyped: { description: 'Anything.' },
        implied: { properties: { a: { enum: ['b'] } } },
        bounded: { minimum: 1 },
        counts: { type: 'object', additionalProperties: { type: 'integer', minimum: 0 } },
        place: { $ref: '#/$defs/Place' },
      },
      {
        $schema: 'https://json-schema.org/draft/2020-12/schema',
        title: 'Arguments',
        required: ['城市'],
        additionalProperties: true,
        $defs: { Place: object({ title: { type: 'string', title: 'T' } }), Unused: object() },
      },
    ),
  ),
  tool(
    'one_of_two',
    object(
      { a: { type: 'string' }, b: { type: 'string' } },
      { anyOf: [{ required: ['a'] }, { required: ['b'] }] },
    ),
  ),
  tool(
    'large_schema',
    object(
      Object.fromEntries(
        Array.from({ length: 60 }, (_, n) => [`p${n}`, { type: 'string', description: lines(8) }]),
      ),
    ),
  ),
  // Codex reduces a schema of over 5,000 bytes in four steps.
  ...[4929, 4930].map((length) =>
    tool(`size_${length}`, object({ a: { type: 'string', description: 'x'.repeat(length) } })),
  ),
  tool('large_definition', object({ p: { $ref: '#/$defs/P' } }, { $defs: { P: largeEnum } })),
  tool(
    'large_and_deep',
    object({ a: object({ b: object({ c: object({ largeEnum }), d: { type: 'string' } }) }) }),
  ),
  tool(
    'large_union',
    object({ a: { anyOf: [largeEnum, { type: 'null' }] }, b: { type: 'string' } }),
  ),
  tool(
    'odd_types',
    object(
      {
        a: { format: 'date' },
        b: { items: { type: 'string' } },
        c: { type: 'array', items: true },
        d: { $ref: '#/definitions/D', description: 'By reference.' },
        e: { const: 3 },
        f: { type: ['array', 'null'] },
        g: { type: ['string'] },
      },
      { definitions: { D: object({ e: { $ref: '#/definitions/E' } }), E: { type: 'string' } } },
    ),
  ),
  tool('app_only', object(), { _meta: { ui: { visibility: ['app'] } } }),
];

const instructions =
  process.argv[2] === 'uninstructed' ? undefined : '\n  Call give first.\n\n  先调用 give。\n';

serve({
  initialize: ({ params: { protocolVersion } }) => ({
    ...greeting(),
    protocolVersion,
    serverInfo: { name: 'my-Server', version: '1' },
    instructions,
  }),
  'tools/list': () => ({ tools: TOOLS }),
  'tools/call'({ id, params: { name, arguments: args = {} } }) {
    if (args.kind === 'rpc-error')
      return void send({ id, error: { code: -32602, message: 'Bad kind.' } });
    return RESULTS[args.kind] ?? text(`${name} got ${JSON.stringify(args)}`);
  },
});
