import Ajv2020 from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '@/lib/json/text';
import { runs } from '@/tests/support/arbitraries';
import { schemaWithValue } from '@/tests/support/schema-arbitraries';
import { compareLists } from './lists';

const boxed = (x, $defs = {}) => ({ type: 'object', properties: { x }, required: ['x'], $defs });
const changes = (key: string, before, after) => {
  const lists = (schema) => ({ tools: { tools: [{ name: 'go', [key]: schema }] } });
  return compareLists(lists(before), lists(after));
};
const breaks = (...given: Parameters<typeof changes>) =>
  changes(...given).some(({ breaking }) => breaking);
const [string, number] = [{ type: 'string' }, { type: 'number' }];
const model = (properties, more = {}) => ({ type: 'object', properties, ...more });
const ref = (name) => ({ $ref: `#/$defs/${name}` });

test.each([10, 150])('a change behind %i doubling references is breaking', (levels) => {
  const chain = (leaf, description?) => {
    const links = Array.from({ length: levels }, (_, n) => [
      `d${n}`,
      { anyOf: [ref(`d${n + 1}`), ref(`d${n + 1}`)] },
    ]);
    return {
      ...boxed(ref('d0'), { ...Object.fromEntries(links), [`d${levels}`]: leaf }),
      description,
    };
  };
  expect(breaks('inputSchema', chain(string), chain(number))).toBe(true);
  expect(breaks('outputSchema', chain(string), chain(number))).toBe(true);
  expect(breaks('inputSchema', chain(string), chain(string, 'New'))).toBe(false);
});

test.each([
  [
    'a branch of oneOf that overlaps',
    { oneOf: [number] },
    { oneOf: [number, { type: 'integer' }] },
  ],
  ['anyOf to oneOf', { anyOf: [string, {}] }, { oneOf: [string, {}] }],
  ['a bound beside an enum', { enum: [1, 5] }, { enum: [1, 5], maximum: 2 }],
  ['a type that was only implied', { minLength: 1 }, { type: 'string', minLength: 1 }],
  ['any object to a model', { type: 'object' }, model({ a: string })],
  [
    'a tuple that is closed',
    { type: 'array', prefixItems: [string] },
    { type: 'array', prefixItems: [string], items: false },
  ],
  [
    'a closed part of allOf',
    { allOf: [model({ a: string }), model({ b: string }, { additionalProperties: false })] },
    { allOf: [model({ a: string }, { additionalProperties: false }), model({ b: string })] },
  ],
])('%s breaks an input', (_, before, after) => {
  expect(changes('inputSchema', boxed(before), boxed(after))[0]).toMatchObject({
    breaking: true,
    message: expect.stringMatching(/^argument x/),
  });
});

test('a new optional key is safe in a model, also in a union and in a recursive one', () => {
  const pets = (more) => {
    const pet = (kind, own) => model({ kind: { const: kind }, friend: ref('Pet'), ...own });
    const Pet = {
      oneOf: [pet('cat', more), pet('dog', {})],
      discriminator: { propertyName: 'kind' },
    };
    return boxed(ref('Pet'), { Pet });
  };
  const closed = (more) => boxed(model({ a: string, ...more }, { additionalProperties: false }));
  for (const key of ['inputSchema', 'outputSchema'])
    for (const schema of [pets, closed])
      expect(breaks(key, schema({}), schema({ age: number }))).toBe(false);
  expect(breaks('inputSchema', { type: 'object' }, model({ a: string }))).toBe(false);
});

// Trying each pair of branches would pass the proof's limit, and make these breaking.
test('a large union may be reordered and may grow, but its branches must not overlap', () => {
  const tagged = (n) => model({ kind: { const: `t${n}` } }, { required: ['kind'] });
  const branches = Array.from({ length: 400 }, (_, n) => tagged(n));
  const breaksWith = (...more) =>
    breaks(
      'inputSchema',
      boxed({ oneOf: branches }),
      boxed({ oneOf: [...more, ...branches.toReversed()] }),
    );
  expect(breaksWith(tagged(400))).toBe(false);
  expect(breaksWith(model({ kind: { enum: ['t399', 'u'] } }))).toBe(true);
});

test('branches overlap if their tag is optional, or is one number in two spellings', () => {
  const tagged = (tag, required) => model({ kind: { const: tag } }, { required });
  const breaksWith = (old, added) =>
    breaks('inputSchema', boxed({ oneOf: [old] }), boxed({ oneOf: [old, added] }));
  expect(breaksWith(tagged('a', []), tagged('b', []))).toBe(true);
  expect(breaksWith(tagged('a', []), tagged('b', ['kind']))).toBe(false);
  expect(breaksWith(tagged(0, ['kind']), tagged(parseJson('-0'), ['kind']))).toBe(true);
});

test('a promise that a definition drops is breaking', () => {
  expect(breaks('inputSchema', model({}), undefined)).toBe(true);
  expect(breaks('mimeType', 'text/plain', undefined)).toBe(true);
  expect(breaks('execution', { taskSupport: 'optional' }, undefined)).toBe(true);
  expect(breaks('execution', { taskSupport: 'required' }, { taskSupport: 'optional' })).toBe(false);
});

test('a description and a new optional argument never break a schema', () => {
  fc.assert(
    fc.property(schemaWithValue, ([schema]) => {
      const properties = { ...schema.properties, 'a new one': string };
      const after = { ...schema, properties, description: 'New' };
      expect(breaks('inputSchema', schema, after)).toBe(false);
      expect(breaks('outputSchema', schema, after)).toBe(false);
    }),
    runs(50),
  );
});

const SCALARS = [null, true, false, 0, 1, 2, 3, 0.5, 2.5, -1, '', 'a', 'b', 'ab', 'abc'];
const FEW = [null, 1, 2.5, 'a', 'bb'];
const VALUES = [
  ...SCALARS,
  [],
  {},
  ...[...SCALARS, [], {}, [1], { a: 1 }].flatMap((v) => [[v], { a: v }, { b: v }, { c: v }]),
  ...FEW.flatMap((v) => FEW.flatMap((w) => [[v, w], [v, w, v], { a: v, b: w }, { a: v, c: w }])),
].map((x) => ({ x }));

const small = fc.nat(3);
const some = (...values) => fc.constantFrom(...values);
const TYPES = ['null', 'boolean', 'integer', 'number', 'string', 'array', 'object'];

/** Schemas in which `properties` always has both keys, since a new key is safe by convention. */
function schemas(references: object[]) {
  return fc.letrec((tie) => {
    const [one, list] = [tie('schema'), fc.array(tie('schema'), { minLength: 1, maxLength: 3 })];
    const keywords = (values) => Object.entries(values).map(([key, v]) => fc.record({ [key]: v }));
    const flat = fc.oneof(
      ...keywords({
        type: fc.oneof(some(...TYPES), fc.subarray(TYPES, { minLength: 1 })),
        enum: fc.subarray(SCALARS, { minLength: 1 }),
        const: some(...SCALARS, [1], { a: 1 }),
        multipleOf: some(0.5, 1, 2),
        pattern: some('^a', 'b'),
        required: fc.subarray(['a', 'b']),
        uniqueItems: fc.boolean(),
        dependentRequired: some({ a: ['b'] }, { b: ['a'] }),
      }),
      fc
        .tuple(
          some('minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'),
          some(0, 0.5, 1, 2),
        )
        .map((entry) => Object.fromEntries([entry])),
      fc
        .tuple(some('min', 'max'), some('Length', 'Items', 'Properties'), small)
        .map(([end, measure, limit]) => ({ [end + measure]: limit })),
      some({}, ...references),
    );
    const nested = fc.oneof(
      ...keywords({ anyOf: list, oneOf: list, allOf: list, prefixItems: list }),
      ...keywords({ items: one, not: one, contains: one, propertyNames: one }),
      ...keywords({ additionalProperties: one, unevaluatedProperties: one }),
      fc.record({ properties: fc.record({ a: one, b: one }) }),
      fc.record({ patternProperties: fc.dictionary(some('^a', 'c'), one) }),
      fc.record({ if: one, then: one, else: one }, { requiredKeys: ['if', 'then'] }),
    );
    const merged = (parts) => Object.assign({}, ...parts);
    return {
      schema: fc.oneof(
        { maxDepth: 2 },
        { weight: 2, arbitrary: fc.tuple(fc.record({ type: some(...TYPES) }), flat).map(merged) },
        { weight: 2, arbitrary: flat },
        { weight: 4, arbitrary: fc.tuple(flat, nested, fc.oneof(flat, nested)).map(merged) },
        fc.boolean(),
      ),
    };
  }).schema;
}

/** Each copy of a schema with one of its subschemas replaced by `other`, or merged with it. */
function edits(schema, other) {
  if (typeof schema === 'boolean') return [other];
  const inside = (holder, edit) =>
    Object.keys(holder).flatMap((key) =>
      edit(holder[key], key).map((part) =>
        Array.isArray(holder) ? holder.with(Number(key), part) : { ...holder, [key]: part },
      ),
    );
  const deeper = inside(schema, (held, key) => {
    if (/Of$|^prefixItems$|^properties$|^patternProperties$/.test(key))
      return inside(held, (part) => edits(part, other));
    return /^(items|not|contains|if|then|else|propertyNames|(additional|unevaluated)Properties)$/.test(
      key,
    )
      ? edits(held, other)
      : [];
  });
  const less = Object.keys(schema).map((key) =>
    Object.fromEntries(Object.entries(schema).filter(([kept]) => kept !== key)),
  );
  return [other, { ...schema, ...other }, ...less, ...deeper];
}

test('no change is called safe if Ajv finds a value that shows otherwise', () => {
  const ajv = new Ajv2020({ strict: false, validateSchema: false, code: { optimize: false } });
  const accepted = (schema) => {
    const validate = ajv.compile(schema);
    ajv.removeSchema(schema);
    return VALUES.filter((value) => validate(value));
  };
  // A reader ignores the keys that an output gains, so for outputs a closed object is not tried.
  const isClosed = (schema) => JSON.stringify(schema).includes('"additionalProperties":false');
  const [plain, referring] = [schemas([]), schemas([ref('d')])];
  let safeChanges = 0;
  fc.assert(
    fc.property(referring, plain, plain, fc.nat(), (x, d, other, pick) => {
      const all = [
        ...edits(x, other).map((edited) => boxed(edited, { d })),
        ...(JSON.stringify(x).includes('$ref') ? edits(d, other) : []).map((e) =>
          boxed(x, { d: e }),
        ),
      ];
      const pair = [boxed(x, { d }), all[pick % all.length]];
      // Ajv lets an empty array pass `contains` if there is a `prefixItems` beside it.
      fc.pre(!/^(?=.*"contains")(?=.*"prefixItems")/.test(JSON.stringify(pair)));
      for (const [inner, outer] of [pair, pair.toReversed()]) {
        const isSafe =
          !breaks('inputSchema', inner, outer) ||
          (!isClosed(outer) && !breaks('outputSchema', outer, inner));
        if (!isSafe) continue;
        safeChanges++;
        const stillAccepted = new Set(accepted(outer));
        expect(accepted(inner).filter((value) => !stillAccepted.has(value))).toEqual([]);
      }
    }),
    runs(150),
  );
  expect(safeChanges).toBeGreaterThan(50);
});
