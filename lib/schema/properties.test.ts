import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyJson, digits } from '@/tests/support/arbitraries';
import { reachableFields, throughForm } from '@/tests/support/form-walk';
import { garbageSchema, schemaWithValue } from '@/tests/support/schema-arbitraries';
import { blankValue } from './blank';
import { describeSchema } from './describe';
import { exampleFor } from './example';
import { readNumberText } from './number-text';
import { createValidator } from './validate';

test('a valid value goes through the form unchanged, on real controls, with no warning', () => {
  fc.assert(
    fc.property(schemaWithValue, ([schema, value]) => {
      const asJson = [];
      expect(throughForm(describeSchema(schema), value, asJson)).toEqual(value);
      expect(asJson).toEqual([]);
      expect(createValidator(schema)(value)).toEqual([]);
    }),
  );
});

test('a value that breaks the schema goes through unchanged too', () => {
  fc.assert(
    fc.property(schemaWithValue, anyJson, ([schema], value) => {
      expect(throughForm(describeSchema(schema), value)).toEqual(value);
    }),
  );
});

test('every example validates', () => {
  fc.assert(
    fc.property(
      schemaWithValue,
      ([schema]) => void expect(createValidator(schema)(exampleFor(schema))).toEqual([]),
    ),
  );
});

test('no schema makes the model throw or loop', () => {
  fc.assert(
    fc.property(garbageSchema, anyJson, (schema, value) => {
      const root = describeSchema(schema);
      for (const field of reachableFields(root, 100))
        expect(throughForm(field, blankValue(field))).toBeDefined();
      expect(throughForm(root, value)).toBeDefined();
      expect(exampleFor(schema)).toBeDefined();
    }),
  );
});

test('a typed number keeps its digits', () => {
  fc.assert(fc.property(digits, (typed) => void expect(String(readNumberText(typed))).toBe(typed)));
});
