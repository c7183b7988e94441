import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson, stringifyJson } from '@/lib/json/text';
import { InputError } from '@/lib/errors';
import { anyKey, anyText } from '@/tests/support/arbitraries';
import { garbageSchema } from '@/tests/support/schema-arbitraries';
import { AssignedArguments, parseAssignment } from './assignments';

const type = (name: unknown, more = {}) => ({ type: name, ...more });
const SCHEMA = type('object', {
  $defs: { Item: type('object', { properties: { sku: type('string'), count: type('integer') } }) },
  properties: {
    zip: type('string'),
    a: type('number'),
    id: type('integer'),
    dry_run: type('boolean'),
    city: { anyOf: [type('string'), type('null')] },
    either: type(['integer', 'string']),
    level: { enum: [1, '2', 'high'] },
    tags: type('array', { items: type('string') }),
    items: { anyOf: [type('array', { items: { $ref: '#/$defs/Item' } }), type('null')] },
    stock: type('object', { additionalProperties: type('integer') }),
    'file.name': type('string'),
    anything: {},
    zod3: { anyOf: [{ anyOf: [{ not: {} }, type('string')] }, type('null')] },
    by: {
      oneOf: ['string', 'integer'].map((kind) =>
        type('object', { properties: { kind: { const: kind }, value: type(kind) } }),
      ),
    },
  },
});

function assigned(words: string[], schema = SCHEMA, base = {}) {
  const args = new AssignedArguments(schema, base);
  for (const word of words) args.assign(parseAssignment(word));
  return args;
}

test.each([
  ['zip=10001', '{"zip":"10001"}'],
  ['zod3=10001', '{"zod3":"10001"}'],
  ['by.kind=string by.value=1', '{"by":{"kind":"string","value":"1"}}'],
  ['by.kind=integer by.value=1', '{"by":{"kind":"integer","value":1}}'],
  ['tags.0=a tags=b', '{"tags":["a","b"]}'],
  ['zip=true', '{"zip":"true"}'],
  ['zip=null', '{"zip":"null"}'],
  ['zip="a"', '{"zip":"\\"a\\""}'],
  ['zip=', '{"zip":""}'],
  ['zip=a=b', '{"zip":"a=b"}'],
  ['a=1.50 id=9007199254740993', '{"a":1.50,"id":9007199254740993}'],
  ['a=－２。５ id=007', '{"a":-2.5,"id":7}'],
  ['dry_run=False', '{"dry_run":false}'],
  ['city=null', '{"city":null}'],
  ['city=12', '{"city":"12"}'],
  ['city:="null"', '{"city":"null"}'],
  ['either=7', '{"either":7}'],
  ['either=007', '{"either":"007"}'],
  ['level=1', '{"level":1}'],
  ['level=2', '{"level":"2"}'],
  ['tags=1 tags=b', '{"tags":["1","b"]}'],
  ['tags=["a"] tags.1=2', '{"tags":["a","2"]}'],
  ['items.0.sku=1 items.0.count=2 items.1.sku=B', '{"items":[{"sku":"1","count":2},{"sku":"B"}]}'],
  ['stock.0=4 stock.__proto__=5', '{"stock":{"0":4,"__proto__":5}}'],
  ['items[0].sku=1', '{"items":[{"sku":"1"}]}'],
  ['file.name=1', '{"file.name":"1"}'],
  ['anything={"x":1}', '{"anything":{"x":1}}'],
  ['a:="x" zipp:=1', '{"a":"x","zipp":1}'],
])('%s is %s', (line, json) => {
  expect(stringifyJson(assigned(line.split(' ')).value)).toBe(json);
});

test.each([
  ['a=x', 'a must be of type number, and "x" is not'],
  ['a=', 'a must be of type number'],
  ['id=1.5', 'id must be of type integer'],
  ['dry_run=yes', 'dry_run must be of type boolean'],
  ['level=low', 'level must be one of 1, "2", "high"'],
  ['items.0.count=x', 'items.0.count must be of type integer'],
  ['items.1.sku=x', 'leaves a gap'],
  ['items.sku=x', 'as in items.0'],
  ['tags=[a,b]', 'Give it as JSON'],
  ['zip.code=1', 'zip is of type string'],
  ['dryrun=true', 'Did you mean dry_run?'],
  ['a＝1', 'Use a plain ='],
  ['{"a":"="}', '--args'],
  ['a:=x', 'needs JSON'],
])('%s is refused', (word, message) => {
  expect(() => assigned([word])).toThrow(message);
});

test('an unknown key is sent and named, and a key=value wins over the JSON under it', () => {
  const args = assigned(
    ['items.0.count=3', 'quantity=1'],
    SCHEMA,
    parseJson('{"items":[{"sku":"A","count":1}]}'),
  );
  expect(args.value).toEqual({ items: [{ sku: 'A', count: 3 }], quantity: 1 });
  expect(args.undeclared).toEqual(['quantity']);
});

test('an array replaces the JSON under it, and only an array takes a key twice', () => {
  const args = assigned(['tags=b', 'tags=c'], SCHEMA, { tags: ['a'], sped: 1 });
  expect([args.value.tags, args.undeclared]).toEqual([['b', 'c'], ['sped']]);
  expect(() => assigned(['a=1', 'a=2'])).toThrow('a is given twice');
});

test('any text stays itself in a string field', () => {
  fc.assert(
    fc.property(
      anyText,
      (text) => void expect(assigned([`zip=${text}`]).value).toEqual({ zip: text }),
    ),
  );
});

test('whatever the schema, a word is assigned or refused in words', () => {
  fc.assert(
    fc.property(
      garbageSchema,
      fc.array(anyKey, { minLength: 1, maxLength: 3 }),
      anyText,
      (schema, path, text) => {
        try {
          expect(Object.keys(assigned([`${path.join('.')}=${text}`], schema).value)).toHaveLength(
            1,
          );
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      },
    ),
  );
});

test.each(['items[0].sku=1 items.0.sku=2', 'stock.a=1 stock={}'])(
  '%s loses no value in silence',
  (line) => {
    expect(() => assigned(line.split(' '))).toThrow('is given twice');
  },
);
