import { expect, test } from 'vitest';
import { quickLengthFor } from './quick-length';

const ref = (name: string) => ({ $ref: `#/$defs/${name}` });
const doubling = Object.fromEntries(
  Array.from({ length: 30 }, (_, level) => [
    `L${level}`,
    level === 0 ? {} : { allOf: [ref(`L${level - 1}`), ref(`L${level - 1}`)] },
  ]),
);

test("a pydantic model's values need no time limit", () => {
  const Order = { properties: { id: { type: 'integer' }, at: { format: 'date-time' } } };
  expect(quickLengthFor({ $defs: { Order }, items: ref('Order') })).toBe(10_000);
});

test('a larger schema allows only shorter values', () => {
  expect(quickLengthFor({ enum: Array(5000).fill(1) })).toBe(999);
});

test.each([
  ['a pattern', { items: { pattern: '(a+)+$' } }],
  ['a pattern behind a reference', { $defs: { A: { pattern: 'a' } }, ...ref('A') }],
  ['a format that may backtrack', { format: 'url' }],
  ['a recursive definition', { $defs: { A: { items: ref('A') } }, ...ref('A') }],
  ['a reference to the root', { items: { $ref: '#' } }],
  ['a reference to data', { default: { pattern: 'a' }, $ref: '#/default' }],
  ['a reference that an id redirects', { $defs: { A: {} }, items: { $id: 'a:b', ...ref('A') } }],
  ['references that double at each level', { $defs: doubling, ...ref('L29') }],
])('every value needs a time limit under %s', (_, schema) => {
  expect(quickLengthFor(schema)).toBe(0);
});
