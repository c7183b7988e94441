import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { stringifyJson } from '@/lib/json/text';
import { blankValue } from './blank';
import { bestBranch, branchLabels } from './branches';
import { describeSchema } from './describe';
import { exampleFor } from './example';
import { formatMoment } from './formats';
import { constraintLabels, typeLabel } from './hints';
import { readNumberText } from './number-text';
import { createValidator } from './validate';

const STRING = { type: 'string' };
const NULL = { type: 'null' };
const PET = {
  type: 'object',
  properties: { name: STRING },
  required: ['name'],
  description: 'A pet',
};
const fieldOf = (schema, root = {}) =>
  describeSchema({ type: 'object', properties: { x: schema }, ...root }).properties[0].field();
const keysOf = (field) => field.properties.map(({ key }) => key);
const tagged = (kind: string, more = {}) => ({
  type: 'object',
  properties: { kind: { const: kind, default: kind }, ...more },
});

describe('references', () => {
  test.each([
    [{ $ref: '#/$defs/Pet' }, { $defs: { Pet: PET } }, 'A pet'],
    [{ $ref: '#/definitions/Pet' }, { definitions: { Pet: PET } }, 'A pet'],
    [{ allOf: [{ $ref: '#/$defs/Pet' }], description: 'Mine' }, { $defs: { Pet: PET } }, 'Mine'],
    [{ $ref: '#/$defs/Pet', description: 'Mine' }, { $defs: { Pet: PET } }, 'Mine'],
    [{ $ref: '#/$defs/Page%5Ba~1b%5D' }, { $defs: { 'Page[a/b]': PET } }, 'A pet'],
    [{ $ref: '#/components/schemas/Pet' }, { components: { schemas: { Pet: PET } } }, 'A pet'],
    [{ $ref: '#pet' }, { $defs: { Pet: { ...PET, $anchor: 'pet' } } }, 'A pet'],
  ])('%j gives real fields', (schema, root, description) => {
    const field = fieldOf(schema, root);
    expect(field).toMatchObject({
      kind: 'object',
      description,
      properties: [{ key: 'name', required: true }],
    });
  });

  test.each([
    ['#/$defs/Gone', 'points to nothing'],
    ['https://example.com/pet.json', 'never fetched'],
    ['#/properties/x', 'No value can satisfy'],
  ])('%s is edited as JSON, and says why', ($ref, note) => {
    expect(fieldOf({ $ref })).toMatchObject({ kind: 'json', note: expect.stringContaining(note) });
  });

  test('references that double at each step are cut short', () => {
    const doubling = (make) =>
      Object.fromEntries(
        Array.from({ length: 60 }, (_, n) => [
          `d${n}`,
          n === 59 ? STRING : make({ $ref: `#/$defs/d${n + 1}` }),
        ]),
      );
    expect(
      fieldOf({ $ref: '#/$defs/d0' }, { $defs: doubling((next) => ({ anyOf: [next, next] })) })
        .note,
    ).toContain('too many alternatives');
    const nested = {
      $ref: '#/$defs/d0',
      $defs: doubling((next) => ({
        properties: { a: next, b: { ...next } },
        required: ['a', 'b'],
      })),
    };
    expect(stringifyJson(blankValue(describeSchema(nested))).length).toBeLessThan(5000);
  });

  test('allOf joins properties, required keys and bounds', () => {
    const field = fieldOf({
      allOf: [
        { properties: { n: { type: 'number', minimum: 1 } } },
        { properties: { n: { type: 'integer', minimum: 3 }, s: STRING }, required: ['n'] },
      ],
    });
    expect(keysOf(field)).toEqual(['n', 's']);
    expect(field.properties[0].required).toBe(true);
    expect([
      typeLabel(field.properties[0].field()),
      ...constraintLabels(field.properties[0].field()),
    ]).toEqual(['integer', '≥ 3']);
  });
});

describe('unions', () => {
  test.each([
    [{ anyOf: [STRING, NULL], default: null }],
    [{ type: ['string', 'null'] }],
    [{ type: 'string', nullable: true }],
  ])('%j is one text box that can be null', (schema) => {
    expect(fieldOf(schema)).toMatchObject({ kind: 'string', nullable: true, note: undefined });
  });

  test('a nullable inside a nullable keeps its description', () => {
    expect(
      fieldOf({ anyOf: [{ anyOf: [STRING, NULL], description: 'Inner' }, NULL] }),
    ).toMatchObject({ kind: 'string', nullable: true, description: 'Inner' });
  });

  test('a type beside the union refuses null, and says why', () => {
    expect(fieldOf({ type: 'string', anyOf: [STRING, NULL] })).toMatchObject({
      kind: 'string',
      nullable: false,
      note: expect.stringContaining('"type" beside the union'),
    });
  });

  test.each([
    [{ enum: [1, 2] }, ['1', '2'], false],
    [{ enum: ['a', '', 'null', null] }, ['a', '""', '"null"'], true],
    [{ enum: [1, '1'] }, ['1', '"1"'], false],
    [
      {
        type: 'string',
        oneOf: [
          { const: 'r', title: 'Red' },
          { const: 'g', title: 'Green' },
        ],
      },
      ['Red (r)', 'Green (g)'],
      false,
    ],
    [{ enum: ['r'], enumNames: ['Red'] }, ['Red (r)'], false],
  ])('%j is a select', (schema, labels, nullable) => {
    const field = fieldOf(schema);
    expect([field.choices.map(({ label }) => label), field.nullable]).toEqual([labels, nullable]);
  });

  test('branches are named by their tags, and found by them', () => {
    const field = fieldOf({ oneOf: [tagged('cat', { a: STRING, b: STRING }), tagged('dog')] });
    expect(branchLabels(field)).toEqual(['cat', 'dog']);
    expect(bestBranch(field, { kind: 'dog', a: '', b: '' })).toBe(1);
    expect(blankValue(field)).toEqual({ kind: 'cat' });
  });

  test('"this key or that" is one object, and its example has just one', () => {
    const schema = {
      type: 'object',
      properties: { a: STRING, b: STRING },
      oneOf: [{ required: ['a'] }, { required: ['b'] }],
    };
    expect(describeSchema(schema)).toMatchObject({
      kind: 'object',
      properties: [{ required: false }, { required: false }],
    });
    expect(Object.keys(exampleFor(schema))).toHaveLength(1);
  });
});

test('a new value holds only what leaves no choice', () => {
  const properties = {
    text: STRING,
    pet: PET,
    list: { type: 'array' },
    v: { const: 2 },
    maybe: { anyOf: [PET, NULL] },
    self: { $ref: '#' },
    optional: PET,
  };
  const required = Object.keys(properties).slice(0, -1);
  expect(blankValue(describeSchema({ type: 'object', properties, required }))).toMatchObject({
    pet: {},
    list: [],
    v: 2,
  });
  expect(Object.keys(blankValue(describeSchema({ type: 'object', properties, required })))).toEqual(
    ['pet', 'list', 'v', 'self'],
  );
});

test.each([
  ['2.', '2'],
  ['.5', '0.5'],
  ['+007', '7'],
  ['１２。５', '12.5'],
  ['1,000', '"1,000"'],
  ['-', '"-"'],
])('typing %s in a number sends %s', (typed, sent) => {
  expect(stringifyJson(readNumberText(typed))).toBe(sent);
});

test.each(['date', 'time', 'date-time'])('now is a valid %s', (format) => {
  const schema = { type: 'string', format };
  expect(createValidator(schema)(formatMoment(describeSchema(schema), new Date()))).toEqual([]);
});

test("an example prefers the schema's own examples and defaults", () => {
  const properties = {
    a: { ...STRING, examples: ['小明'] },
    b: { type: 'integer', default: 7 },
    c: { ...STRING, deprecated: true },
  };
  expect(exampleFor({ type: 'object', properties })).toEqual({ a: '小明', b: 7 });
});

test('a schema that asks for a vast value gets a short example', () => {
  expect(exampleFor({ properties: { list: { type: 'array', minItems: 1e9 } } })).toEqual({});
  expect(exampleFor({ type: 'string', pattern: '(.{9999}){99999999}' })).toBe('example');
});

describe('faults', () => {
  const faultsOf = (schema, x) =>
    createValidator({ type: 'object', properties: { x: schema }, $defs: { Pet: PET } })({ x }).map(
      ({ path, message }) => `${path.join('.')} ${message}`,
    );

  test.each([
    [{ type: 'number' }, '18.00', ['x must be a number, but is the string "18.00"']],
    [
      { anyOf: [{ type: 'integer' }, STRING, NULL] },
      [],
      ['x must be an integer or a string or null, but is an array'],
    ],
    [{ anyOf: [{ $ref: '#/$defs/Pet' }, NULL] }, {}, ['x.name is required']],
    [{ anyOf: [{ ...STRING, minLength: 2 }, NULL] }, 'a', ['x must have a length of at least 2']],
    [
      { oneOf: [tagged('cat'), tagged('dog', { n: { maximum: 1 }, m: STRING })] },
      { kind: 'dog', n: 2, m: 1 },
      ['x.n must be at most 1', 'x.m must be a string, but is the number 1'],
    ],
    [
      { anyOf: [{ ...PET, additionalProperties: false }, NULL] },
      { name: '', 'a/名': 1 },
      ['x.a/名 is not allowed by the schema'],
    ],
    [
      { type: 'array', items: { enum: ['a', 'b'] } },
      ['a', 'c'],
      ['x.1 must be "a" or "b", but is the string "c"'],
    ],
    [{ oneOf: [STRING, STRING] }, '', ['x matches more than one of the alternatives']],
    [{ ...STRING, nullable: true }, null, []],
  ])('%j with %j', (schema, value, faults) => {
    expect(faultsOf(schema, value)).toEqual(faults);
  });
});

test.each([
  ['uri', '^https://', 'http://a.test', 'must match /^https:///'],
  ['uri', '^https://', 'a b', 'must have the format uri (such as https://example.com/1)'],
  ['date-time', 'Z$', '2026-01-11T09:30:00+08:00', 'must match /Z$/'],
  ['password', '\\d', 'abc', 'must match /\\d/'],
])('with the format %s and the pattern %s, %j %s', (format, pattern, value, message) => {
  const faults = createValidator({ type: 'string', format, pattern })(value);
  expect(faults.map((fault) => fault.message)).toEqual([message]);
});

test.each([{}, { offset: true }])("Zod's datetime(%j) accepts the present moment", (options) => {
  const dateTime = z.iso.datetime(options);
  const now = formatMoment(describeSchema(z.toJSONSchema(dateTime)), new Date());
  expect(dateTime.safeParse(now).error).toBeUndefined();
});
