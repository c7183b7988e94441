import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '@/lib/errors';
import { stringifyJson } from '@/lib/json/text';
import { mapLists, LISTS } from '@/lib/protocol/lists';
import { anyJson } from '@/tests/support/arbitraries';
import { mutated } from '@/tests/support/mutated';
import { compareLists } from './lists';
import { readSnapshot, snapshotOf, stableLists } from './snapshot';

const V1 = readFileSync('tests/formats/snapshot-v1.json', 'utf8');
const listsWith = (items: object) => mapLists((kind) => ({ [LISTS[kind].key]: items[kind] ?? [] }));
const textOf = (items: object) => stringifyJson(snapshotOf(listsWith(items)), 2);
const backwards = (value) =>
  Array.isArray(value)
    ? value.map(backwards)
    : value?.constructor === Object
      ? Object.fromEntries(
          Object.entries(value)
            .map(([key, part]) => [key, backwards(part)])
            .reverse(),
        )
      : value;

test('a version 1 snapshot opens whole, and is written again byte for byte', () => {
  const lists = readSnapshot(V1, 'f');
  expect(lists.tools.tools).toHaveLength(4);
  expect(`${stringifyJson(snapshotOf(lists), 2)}\n`).toBe(V1.replaceAll('\r\n', '\n'));
});

test('the order of items and keys changes no byte, and a snapshot equals its own server', () => {
  const tool = fc.record({ name: fc.constantFrom('a', 'B', '查'), _meta: anyJson });
  fc.assert(
    fc.property(fc.array(tool), (tools) => {
      const text = textOf({ tools });
      expect(textOf({ tools: backwards(tools).reverse() })).toBe(text);
      expect(compareLists(readSnapshot(text, 'f'), stableLists(listsWith({ tools })))).toEqual([]);
    }),
  );
});

test("a schema's sets are sorted, its data is not, and a resource has no time or size", () => {
  const field = { enum: ['b', 'a'], default: { required: ['z', 'y'] } };
  const inputSchema = { required: ['y', 'enum'], properties: { enum: field } };
  const resources = [{ uri: 'a:b', size: 3, annotations: { lastModified: '2025-01-01' } }];
  const snapshot = JSON.parse(textOf({ tools: [{ name: 't', inputSchema }], resources }));
  expect(snapshot.tools[0].inputSchema).toEqual({
    required: ['enum', 'y'],
    properties: { enum: { ...field, enum: ['a', 'b'] } },
  });
  expect(snapshot.resources).toEqual([{ uri: 'a:b' }]);
});

test('a later or damaged snapshot is refused with its place', () => {
  expect(() => readSnapshot(V1.replace('"version": 1', '"version": 2'), 'f')).toThrow(
    /^f:3:3.*Upgrade/,
  );
  expect(() => readSnapshot(V1.replace('"tools"', '"tool"'), 'f')).toThrow(
    '"tools" must be an array',
  );
  fc.assert(
    fc.property(mutated(V1), (text) => {
      try {
        readSnapshot(text, 'f');
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
  );
});

test('a changed description has both texts, for an argument too', () => {
  const lists = (description: string) => {
    const inputSchema = { type: 'object', properties: { city: { type: 'string', description } } };
    return listsWith({
      tools: [{ name: 't', description, inputSchema }],
      prompts: [{ name: 'p', arguments: [{ name: 'city', description }] }],
    });
  };
  const texts = { breaking: false, before: '旧'.repeat(400), after: '新' };
  expect(compareLists(lists(texts.before), lists(texts.after))).toMatchObject([
    { kind: 'tool', message: 'description changed', ...texts },
    { kind: 'tool', message: 'argument city description changed', ...texts },
    { kind: 'prompt', message: 'argument city description changed', ...texts },
  ]);
});
