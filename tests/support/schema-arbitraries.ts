import fc, { type Arbitrary } from 'fast-check';
import { numberFromDigits } from '@/lib/json/exact-number';
import { anyJson, anyKey, anyText } from './arbitraries';

/** A schema that some value satisfies, with a source of such values. */
interface Model {
  schema;
  values: Arbitrary<unknown>;
}

const TREE = {
  type: 'object',
  properties: {
    name: { type: 'string' },
    kids: { type: 'array', items: { $ref: '#/$defs/Tree' } },
    up: { anyOf: [{ $ref: '#/$defs/Tree' }, { type: 'null' }] },
  },
  required: ['name', 'kids', 'up'],
};
const leaf = { name: 'x', kids: [], up: null };
const fixed = (schema, ...values): Arbitrary<Model> =>
  fc.constant({ schema, values: fc.constantFrom(...values) });

const scalar: Arbitrary<Model> = fc.oneof(
  fc.constant({ schema: { type: 'string' }, values: anyText }),
  fc.constant({ schema: {}, values: anyJson }),
  fc.constant({
    schema: { type: 'integer' },
    values: fc
      .bigInt({ min: -(10n ** 22n), max: 10n ** 22n })
      .map((n) => numberFromDigits(String(n))),
  }),
  fixed(
    { type: 'number' },
    0.5,
    numberFromDigits('1.50'),
    numberFromDigits('1e3'),
    numberFromDigits('-0'),
  ),
  fixed({ type: 'boolean', default: 'not even a boolean' }, true, false),
  fixed({ type: ['string', 'null'] }, null, '', 'null'),
  fixed({ type: 'string', pattern: '^[A-Z]{3}-\\d{2,}$', minLength: 7 }, 'TEA-001'),
  fixed({ type: 'number', exclusiveMinimum: 0, exclusiveMaximum: 1 }, 0.25),
  fixed(
    {
      oneOf: [
        { const: 1, title: 'One' },
        { const: '1', title: 'Text' },
      ],
    },
    1,
    '1',
  ),
  fixed({ $ref: '#/$defs/Tree' }, leaf, { name: '', kids: [leaf, leaf], up: leaf }),
  fixed({ type: 'array', items: { enum: ['a', 'b', 'c'] }, uniqueItems: true, minItems: 2 }, [
    'c',
    'a',
  ]),
  fc
    .constantFrom(
      ['date', '2026-12-25'],
      ['email', 'a@b.cn'],
      ['uri', 'n://x'],
      ['uuid', crypto.randomUUID()],
    )
    .chain(([format, value]) => fixed({ type: 'string', format }, value)),
  fc
    .tuple(fc.nat(20), fc.nat(5))
    .chain(([minLength, more]) =>
      fixed({ type: 'string', minLength, maxLength: minLength + more }, '好'.repeat(minLength)),
    ),
  fc
    .tuple(fc.integer({ min: -99, max: 99 }), fc.integer({ min: 1, max: 7 }))
    .chain(([times, step]) =>
      fixed(
        {
          type: 'integer',
          multipleOf: step,
          exclusiveMinimum: times * step - step,
          maximum: times * step,
        },
        times * step,
      ),
    ),
  fc
    .uniqueArray(fc.constantFrom(1, 2, '1', 'a', '', true, null, 'null'), { minLength: 1 })
    .chain((values) => fixed({ enum: values }, ...values)),
);

function objectOf(members: [string, Model, boolean][], extra = {}): Model {
  const entries = members.map(([key, { values }, required]) => {
    const present = values.map((value) => [[key, value]]);
    return required ? present : fc.oneof(present, fc.constant([]));
  });
  return {
    schema: {
      type: 'object',
      properties: Object.fromEntries(members.map(([key, { schema }]) => [key, schema])),
      required: members.filter(([, , required]) => required).map(([key]) => key),
      ...extra,
    },
    values: fc.tuple(...entries).map((all) => Object.fromEntries(all.flat())),
  };
}

const { object } = fc.letrec<{ model: Model; object: Model }>((tie) => {
  const model = tie('model');
  const members = fc.uniqueArray(fc.tuple(anyKey, model, fc.boolean()), {
    selector: ([key]) => key,
    maxLength: 4,
  });
  const tagged = (tag: string, part: Model) =>
    objectOf([
      ['kind', { schema: { const: tag }, values: fc.constant(tag) }, true],
      ['part', part, true],
    ]);
  const union = (keyword: string, models: Model[]) => ({
    schema: { [keyword]: models.map(({ schema }) => schema) },
    values: fc.oneof(...models.map(({ values }) => values)),
  });
  return {
    object: fc
      .tuple(members, fc.constantFrom({}, { additionalProperties: false }))
      .map(([list, extra]) => objectOf(list, extra)),
    model: fc.oneof(
      { maxDepth: 3, withCrossShrink: true },
      { weight: 5, arbitrary: scalar },
      tie('object'),
      model.map((inner) =>
        union('anyOf', [inner, { schema: { type: 'null' }, values: fc.constant(null) }]),
      ),
      fc.tuple(model, model).map((both) => union('anyOf', both)),
      fc.tuple(model, model).map(([a, b]) => union('oneOf', [tagged('a', a), tagged('b', b)])),
      model.map(({ schema, values }) => ({
        schema: { allOf: [schema], description: 'wrapped' },
        values,
      })),
      fc.tuple(model, model).map(([a, b]) => ({
        schema: { allOf: [objectOf([['a', a, true]]).schema, objectOf([['b', b, true]]).schema] },
        values: objectOf([
          ['a', a, true],
          ['b', b, true],
        ]).values,
      })),
      fc.tuple(model, fc.nat(2)).map(([{ schema, values }, minItems]) => ({
        schema: { type: 'array', items: schema, minItems },
        values: fc.array(values, { minLength: minItems, maxLength: 3 }),
      })),
      fc
        .tuple(
          fc.array(model, { minLength: 1, maxLength: 3 }),
          fc.constantFrom('items', 'prefixItems'),
        )
        .map(([items, keyword]) => ({
          schema: {
            type: 'array',
            [keyword]: items.map(({ schema }) => schema),
            minItems: items.length,
            maxItems: items.length,
          },
          values: fc.tuple(...items.map(({ values }) => values)),
        })),
      model.map(({ schema, values }) => ({
        schema: { type: 'object', additionalProperties: schema },
        values: fc.array(fc.tuple(anyKey, values), { maxLength: 3 }).map(Object.fromEntries),
      })),
    ),
  };
});

export const schemaWithValue = object.chain(({ schema, values }) =>
  fc.tuple(fc.constant({ ...schema, $defs: { Tree: TREE } }), values),
);

const KEYWORDS =
  'type properties items prefixItems additionalItems additionalProperties patternProperties propertyNames required enum const anyOf oneOf allOf not then $defs $id $anchor default examples minimum multipleOf minItems minProperties minLength pattern format nullable a'.split(
    ' ',
  );

/** Schema keywords with anything at all as their values. */
export const { schema: garbageSchema } = fc.letrec((tie) => ({
  schema: fc
    .array(
      fc.oneof(
        { weight: 6, arbitrary: fc.tuple(fc.constantFrom(...KEYWORDS), tie('value')) },
        fc.tuple(
          fc.constant('$ref'),
          fc.constantFrom(
            '#',
            '#/$defs/a',
            '#/properties/a',
            '#/items',
            '#/anyOf/0',
            '#a',
            '#/%',
            'http://x/y',
          ),
        ),
        fc.tuple(
          fc.constant('type'),
          fc.constantFrom('object', 'array', 'string', 'integer', ['array', 'null']),
        ),
      ),
      { maxLength: 5 },
    )
    .map(Object.fromEntries),
  value: fc.oneof(
    { maxDepth: 5 },
    fc.constantFrom(true, false, null, -1, 0, 1e9, 1e-9, 'a', '(', '.{99999999}', ['a']),
    tie('schema'),
    fc.array(tie('schema'), { maxLength: 3 }),
    tie('schema').map((a) => ({ a })),
  ),
}));
