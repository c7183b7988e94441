import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_JSON_DEPTH } from '@/lib/limits';
import { anyJson, anyKey, nestedArrays } from '@/tests/support/arbitraries';
import { mutated } from '@/tests/support/mutated';
import { formatAsSent, readAsSent } from './sent';
import { stringifyJson, tryParseJson } from './text';
import { existingPrefix, isOverridden, searchTree, standardPointer, treeRows } from './tree';

test('any value reads back as it was written, with any spacing', () => {
  fc.assert(
    fc.property(anyJson, fc.nat(3), fc.nat(2000), (part, indent, padding) => {
      const value = [[part, ' '.repeat(padding)], part];
      const text = `\r\n\t${stringifyJson(value, indent)} `;
      expect(formatAsSent(readAsSent(text))).toBe(stringifyJson(value, 2));
    }),
  );
});

test('members keep their order and number, and each has a pointer of its own', () => {
  const key = fc.oneof(anyKey, fc.nat(20).map(String), fc.constant('a~#0'));
  fc.assert(
    fc.property(fc.array(key), (keys) => {
      const text = `{${keys.map((name, index) => `${JSON.stringify(name)} : ${index}`).join()}}`;
      const nodes = treeRows(readAsSent(text), () => true)
        .map(({ node }) => node)
        .filter(({ depth }) => depth === 1);
      expect(nodes.map((node) => [node.value, node.key])).toEqual([...keys.entries()]);
      expect(new Set(nodes.map(({ pointer }) => pointer)).size).toBe(keys.length);
      expect(nodes.filter((node) => !isOverridden(node))).toHaveLength(new Set(keys).size);
    }),
  );
});

test('a repeated key is found each time, and a path means the last', () => {
  const value = readAsSent('{"a":{"x":"hit"},"a":{"y":"hit"}}');
  const matches = searchTree(value, 'hit');
  const rows = treeRows(value, () => true).filter(({ node }) => matches.includes(node.pointer));
  expect(rows.map(({ node }) => standardPointer(node))).toEqual(['/a/x', '/a/y']);
  expect(existingPrefix(['a', 'x'], value)).toEqual(['a']);
});

test('search finds a text that was sent as escapes', () => {
  expect(searchTree(readAsSent('[["\\u4e16"],["世"],["x"]]'), '世')).toEqual(['/0/0', '/1/0']);
});

test('it accepts exactly the texts that the parser does', () => {
  fc.assert(
    fc.property(mutated('{"a":[1,{"b":"c\\""}],"a":null}'), (text) => {
      expect(readAsSent(text) === undefined).toBe(tryParseJson(text) === undefined);
    }),
  );
  expect(readAsSent(nestedArrays(MAX_JSON_DEPTH))).toBeDefined();
  expect(readAsSent(nestedArrays(MAX_JSON_DEPTH + 1))).toBeUndefined();
});
