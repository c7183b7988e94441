import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createValidator } from '@/lib/schema/validate';
import { garbageSchema, schemaWithValue } from '@/tests/support/schema-arbitraries';
import { compareLists } from './lists';
import { compareSchemas } from './schemas';

const type = (name: unknown, more = {}) => ({ type: name, ...more });
const object = (properties: object, required: string[] = [], more = {}) =>
  type('object', { properties, required, ...more });
const [string, number] = [type('string'), type('number')];
const tagged = (tag: string, more = {}) => object({ kind: { const: tag }, ...more }, ['kind']);

function changes(before: object, after: object, kind = 'tools') {
  const lists = (item: object) => ({ [kind]: { [kind]: [{ name: 'go', uri: 'n://a', ...item }] } });
  return compareLists(lists(before), lists(after)).map(
    ({ breaking, message }) => `${breaking ? '!' : ''}${message}`,
  );
}
const ofKey = (key: string) => (before: object, after: object) =>
  changes({ [key]: before }, { [key]: after });
const [input, output] = [ofKey('inputSchema'), ofKey('outputSchema')];

test.each([
  [type(['string', 'null']), string, 'a no longer allows null'],
  [type(['string', 'number']), string, 'a no longer allows any number'],
  [{ enum: ['x', 'y'] }, { enum: ['x'] }, 'a no longer allows "y"'],
  [string, { enum: ['x'] }, 'a no longer allows any string'],
  [number, type('integer'), 'a must now be an integer'],
  [
    type('number', { minimum: 0 }),
    type('number', { exclusiveMinimum: 0 }),
    'a has exclusiveMinimum 0 in place of minimum 0',
  ],
  [
    type('string', { maxLength: 9 }),
    type('string', { maxLength: 3 }),
    'a has maxLength 3 in place of maxLength 9',
  ],
  [string, type('string', { pattern: '^x' }), 'a now has pattern "^x"'],
  [
    type('array', { items: object({ b: string }) }),
    type('array', { items: object({ b: string }, ['b']) }),
    'a[].b is now required',
  ],
  [
    type('object', { additionalProperties: number }),
    type('object', { additionalProperties: type('integer') }),
    'a.* must now be an integer',
  ],
  [
    { oneOf: [tagged('cat'), tagged('dog')] },
    { oneOf: [tagged('dog')] },
    'a no longer allows any cat',
  ],
])(
  '%#: narrowing breaks an input and widening an output, and neither the other',
  (wide, narrow, message) => {
    const [before, after] = [object({ a: wide }), object({ a: narrow })];
    expect(input(before, after)).toEqual([`!argument ${message}`]);
    expect(output(before, after)).toEqual([`output ${message}`]);
    expect(input(after, before)).toEqual([expect.stringMatching(/^argument a/)]);
    expect(output(after, before)).toEqual([expect.stringMatching(/^!output a/)]);
  },
);

test.each([
  [{}, { anyOf: [{ required: ['a'] }, { required: ['b'] }] }],
  [{}, { additionalProperties: number }],
  [{}, { unevaluatedProperties: false }],
  [{ patternProperties: { '^a': number } }, { patternProperties: { '^b': number } }],
  [
    { propertyNames: { $ref: '#/$defs/K' }, $defs: { K: { enum: ['a', 'b'] } } },
    { propertyNames: { $ref: '#/$defs/K' }, $defs: { K: { enum: ['a'] } } },
  ],
  [
    { properties: { a: { pattern: 'x' } } },
    { properties: { a: { pattern: 'x', allOf: [{ pattern: 'y' }] } } },
  ],
  [
    { properties: { a: { enum: [1, 10] } } },
    { properties: { a: type('integer', { minimum: 10 }) } },
  ],
  [
    { propertyNames: { enum: ['a', 'bb'] } },
    { propertyNames: { enum: ['a', 'bb'], maxLength: 1 } },
  ],
  [{ properties: { a: { enum: ['a'] } } }, { properties: { a: { pattern: '^\\d+$' } } }],
])('%j to %j breaks an input', (before, after) => {
  expect(
    input(
      object({ a: string, b: string }, [], before),
      object({ a: string, b: string }, [], after),
    ),
  ).toEqual([expect.stringMatching(/^!/)]);
});

test('the same bound on an integer, and a note in definitions that all use each other, are safe', () => {
  expect(
    input(
      object({ a: type('integer', { exclusiveMinimum: 0 }) }),
      object({ a: type('integer', { minimum: 1 }) }),
    ),
  ).toEqual(['inputSchema changed']);
  const names = [...'abcdefghij'];
  const uses = () => Object.fromEntries(names.map((name) => [name, { $ref: `#/$defs/${name}` }]));
  const tangle = (description: string) =>
    object(uses(), [], {
      $defs: Object.fromEntries(names.map((name) => [name, object(uses(), [], { description })])),
    });
  expect(input(tangle('old'), tangle('new'))).toEqual(['argument a description changed']);
});

const anyOf = (...branches: object[]) => ({ anyOf: branches });
const listOf = (items: object) => type('array', { items });
const keyedBy = (...keys: string[]) => type('object', { propertyNames: { enum: keys } });
const noted = type('string', { description: 'New' });
const versioned = (tag: string, note = string) =>
  object({ v: { const: 1 }, kind: { const: tag }, note });
const breaks = (messages: string[]) => messages.some((message) => message.startsWith('!'));

test.each([
  [anyOf(type('integer'), number, string), anyOf(number, string, type('boolean'))],
  [anyOf(type('string', { format: 'date' }), type('string', { format: 'date-time' })), string],
  [anyOf(listOf(number), listOf(string)), listOf(anyOf(number, string))],
  [anyOf(tagged('cat'), tagged('dog')), {}],
  [object({ b: string }, ['b']), type('object')],
  [object({ id: string }), anyOf(object({ name: string }), object({ id: noted, more: string }))],
  [
    anyOf(versioned('a'), versioned('b')),
    anyOf(versioned('c'), versioned('a', noted), versioned('b')),
  ],
  [keyedBy('a', 'b'), keyedBy('c', 'b', 'a')],
  [type('number', { multipleOf: 10 }), type('number', { multipleOf: 5 })],
  [
    object({ limit: type('integer') }, [], { additionalProperties: false }),
    type('object', { additionalProperties: anyOf(number, string) }),
  ],
  // As zod 3 writes .optional().nullable().
  [anyOf(anyOf({ not: {} }, string), type('null')), type(['string', 'number', 'null'])],
])('%j is within %j', (narrow, wide) => {
  const [less, more] = [object({ a: narrow }), object({ a: wide })];
  expect([input(less, more), input(more, less), output(less, more)].map(breaks)).toEqual([
    false,
    true,
    true,
  ]);
});

test('the order of branches and of keys is no change, and an output may be narrowed to a union', () => {
  const [a, b] = [object({ a: string }), object({ b: string })];
  const before = object({ x: anyOf(a, b), y: keyedBy('a', 'b') });
  const after = object({
    x: anyOf(object({ b: noted }), object({ a: noted })),
    y: keyedBy('b', 'a'),
  });
  expect(compareSchemas(before, after)).toMatchObject([{ text: 'description added' }]);
  const pets = anyOf(tagged('cat'), tagged('dog'));
  expect(breaks(output(object({ a: listOf({}) }), object({ a: listOf(pets) })))).toBe(false);
});

test('a new variant of a recursive union is the only change', () => {
  const tree = (size: number) => {
    const variant = (n: number) => tagged(`t${n}`, { kids: listOf({ $ref: '#/$defs/Node' }) });
    const Node = anyOf(...Array.from({ length: size }, (_, n) => variant(n)));
    return object({ root: { $ref: '#/$defs/Node' } }, [], { $defs: { Node } });
  };
  const texts = compareSchemas(tree(30), tree(31)).map(({ text }) => text);
  expect(new Set(texts)).toEqual(new Set(['now also allows any t30']));
});

test('keys that come and go', () => {
  const [before, after] = [object({ old: string }), object({ a: string, b: string }, ['a'])];
  expect(input(before, after)).toEqual([
    '!argument old was removed',
    '!argument a is new, and required',
    'argument b is new, and optional',
  ]);
  expect(output(before, after)).toEqual([
    '!output old was removed',
    'output a is new, and required',
    'output b is new, and optional',
  ]);
  expect(changes({ outputSchema: before }, {})).toEqual(['!outputSchema removed']);
  expect(changes({}, { outputSchema: before, description: 'x' })).toEqual([
    'outputSchema added',
    'description added',
  ]);
});

test('another type breaks both ways', () => {
  const pair = [object({ a: string }), object({ a: number })] as const;
  expect([...input(...pair), ...output(...pair)]).toEqual([
    '!argument a allows any number in place of any string',
    '!output a allows any number in place of any string',
  ]);
});

test('another spelling of one schema is safe, and a recursive one is followed once', () => {
  const tree = (name: string, size: object) =>
    object({ root: { $ref: `#/$defs/${name}` } }, [], {
      $defs: {
        [name]: object({ size, kids: type('array', { items: { $ref: `#/$defs/${name}` } }) }),
      },
    });
  const nullable = tree('Dir', type(['number', 'null']));
  expect(input(nullable, tree('Folder', { anyOf: [type('null'), number] }))).toEqual([
    'inputSchema changed',
  ]);
  expect(input(nullable, tree('Dir', number))[0]).toBe('!argument root.size no longer allows null');
});

test('prompts and resources', () => {
  expect(changes({}, { arguments: [{ name: 'a', required: true }] }, 'prompts')).toEqual([
    '!argument a is new, and required',
  ]);
  expect(changes({ mimeType: 'a/b' }, { mimeType: 'a/c' }, 'resources')).toEqual([
    '!mimeType is a/c in place of a/b',
  ]);
});

test('an input that no longer takes an old value is never called safe', () => {
  const inBox = (schema) => Object.values(schema.properties ?? {})[0];
  fc.assert(
    fc.property(schemaWithValue, schemaWithValue, ([first, value], [second]) => {
      const [key] = Object.keys(first.properties ?? {});
      fc.pre(key !== undefined && inBox(second) !== undefined);
      const changed = {
        ...first,
        properties: { ...first.properties, [key]: inBox(second) },
        $defs: { ...second.$defs, ...first.$defs },
      };
      fc.pre(
        !JSON.stringify(inBox(second)).includes('$ref') &&
          createValidator(changed)(value).length > 0,
      );
      expect(input(first, changed).some((message) => message.startsWith('!'))).toBe(true);
    }),
  );
});

test('no two schemas make it throw or loop, and a note is no change', () => {
  fc.assert(
    fc.property(
      garbageSchema,
      garbageSchema,
      (a, b) => void expect(compareSchemas(a, b)).toBeInstanceOf(Array),
    ),
  );
  fc.assert(
    fc.property(
      schemaWithValue,
      ([schema]) => void expect(compareSchemas(schema, { ...schema, $comment: 'x' })).toEqual([]),
    ),
  );
});
