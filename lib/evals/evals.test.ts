import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readList } from '@/lib/checks/list-read';
import { parseJson } from '@/lib/json/text';
import { describeSchema } from '@/lib/schema/describe';
import { argumentMismatches } from './match-arguments';
import { EVALS_FORMAT, readEval } from './read';
import { caseResultOf } from './tally';

describe('arguments', () => {
  const tagged = (kind: string, size: number) => ({
    type: 'object',
    properties: { kind: { const: kind }, size: { type: 'integer', default: size } },
  });
  const input = describeSchema({
    type: 'object',
    properties: {
      unit: { type: 'string', default: 'C' },
      note: { anyOf: [{ type: 'string' }, { type: 'null' }], default: null },
      items: { type: 'array', items: { $ref: '#/$defs/Item' } },
      shape: { oneOf: [tagged('a', 1), tagged('b', 2)] },
      counts: { type: 'object', additionalProperties: { type: 'integer', default: 0 } },
    },
    $defs: { Item: { type: 'object', properties: { count: { type: 'integer', default: 1 } } } },
  });
  const mismatches = (expected: string, written: string, exact = false) =>
    argumentMismatches(
      { tool: 't', arguments: parseJson(expected) as never, exact },
      parseJson(written) as never,
      input,
    );

  test.each([
    ['{"a":1}', '{"a":1.0,"b":2}'],
    ['{"a":1500}', '{"a":1.5E+3}'],
    ['{"a":0}', '{"a":-0.0}'],
    ['{"a":9007199254740993}', '{"a":9007199254740993.0}'],
    ['{"unit":"C","note":null}', '{}'],
    ['{"items":[{"count":1}]}', '{"items":[{}]}'],
    ['{"shape":{"size":2}}', '{"shape":{"kind":"b"}}'],
    ['{"a":{"$anyOf":[1,{"b":{"$anyOf":["x","y"]}}]}}', '{"a":{"b":"y","c":0}}'],
    ['{"unit":{"$anyOf":["F","C"]}}', '{}'],
    ['{"$anyOf":[{"a":1},{"b":2}]}', '{"b":2}'],
  ])('%s matches %s', (expected, written) => {
    expect(mismatches(expected, written)).toEqual([]);
  });

  test.each([
    ['{"a":9007199254740993}', '{"a":9007199254740992}', '/a'],
    ['{"a":9007199254740993}', '{"a":9007199254740992.0}', '/a'],
    ['{"a":0.1}', '{"a":0.10000000000000001}', '/a'],
    ['{"a":1e400}', '{"a":1e401}', '/a'],
    ['{"a":1}', '{"a":"1"}', '/a'],
    ['{"a":null}', '{}', '/a'],
    ['{"a":{}}', '{"a":[]}', '/a'],
    ['{"a":[1]}', '{"a":[1,2]}', '/a'],
    ['{"a":[1,2]}', '{"a":[1,3]}', '/a/1'],
    ['{"unit":"C"}', '{"unit":null}', '/unit'],
    ['{"unit":"F"}', '{}', '/unit'],
    ['{"shape":{"size":1}}', '{"shape":{"kind":"b"}}', '/shape/size'],
    ['{"counts":{"x":0}}', '{"counts":{}}', '/counts/x'],
    ['{"constructor":{}}', '{}', '/constructor'],
    ['{"a":{"$anyOf":[1,2]}}', '{"a":{"$anyOf":[1,2]}}', '/a'],
  ])('%s does not match %s', (expected, written, at) => {
    expect(mismatches(expected, written)).toMatchObject([{ at }]);
  });

  test('"exact" tolerates another argument only at its default, at any depth', () => {
    expect(mismatches('{"items":[{}]}', '{"unit":"C","items":[{"count":1}]}', true)).toEqual([]);
    expect(mismatches('{"items":[{}]}', '{"unit":"F","items":[{"count":2}]}', true)).toEqual([
      { at: '/items/0/count', expected: 'nothing', actual: '2' },
      { at: '/unit', expected: 'nothing', actual: '"F"' },
    ]);
  });

  test('two spellings of numbers match just if their values are equal', () => {
    const spelt = fc.tuple(fc.bigInt(-20n, 20n), fc.nat(2), fc.nat(2));
    const text = ([digits, zeros, power]) =>
      `{"a":${digits}${zeros ? `.${'0'.repeat(zeros)}` : ''}e${power}}`;
    const value = ([digits, , power]) => digits * 10n ** BigInt(power);
    fc.assert(
      fc.property(spelt, spelt, (a, b) => {
        expect(mismatches(text(a), text(b)).length === 0).toBe(value(a) === value(b));
        expect(mismatches(text(a), `{"a":${value(a)}}`)).toEqual([]);
      }),
    );
  });
});

describe('a pass rate', () => {
  const STATUSES = { p: 'passed', f: 'failed', e: 'error' };
  const result = (runs: string, planned: number, rate: number) =>
    caseResultOf(
      [...runs].map((letter) => ({ status: STATUSES[letter], ms: 1 }) as never),
      planned,
      rate,
    );

  test.each([
    ['pppppppfff', 10, 0.7, 'passed'],
    ['ppppppffff', 10, 0.7, 'failed'],
    ['ppppe', 5, 0.8, 'passed'],
    ['ppppe', 5, 1, 'error'],
    ['peeee', 5, 0.5, 'error'],
    ['fe', 2, 1, 'failed'],
    ['p', 2, 1, 'error'],
    ['', 2, 0.01, 'skipped'],
  ])('%s of %i at %d is %s', (runs, planned, rate, status) => {
    expect(result(runs, planned, rate).status).toBe(status);
  });

  test("has Wilson's interval, which leaves out errors", () => {
    expect(result('ppppppppffe', 11, 1).interval).toEqual([0.4902, 0.9433]);
    expect(result('fffff', 5, 1).interval).toEqual([0, 0.4345]);
    expect(result('e', 1, 1).interval).toBeUndefined();
  });
});

describe('the file', () => {
  const call = { tool: 'a' };
  test.each([
    [{ expect: {} }, '"calls" is missing'],
    [{ expect: { calls: [{ name: 'a' }] } }, 'Write "tool"'],
    [{ forbidden: ['a'] }, 'It belongs directly in "expect"'],
    [{ expect: { calls: [], contain: 'x' } }, 'Did you mean contains?'],
    [{ expect: { calls: [], contains: '' } }, /blank|must be a text/],
    [{ expect: { calls: [], allowOtherCalls: true } }, 'can never fail'],
    [{ expect: { calls: [call], forbidden: ['a'] } }, 'forbidden, but also expected'],
    [{ expect: { calls: [call], contains: 'x' } }, 'gives no answer for "contains"'],
    [{ expect: { calls: [{ ...call, isError: true }] } }, 'only be judged if the tool is run'],
    [{ expect: { calls: [{ ...call, arguments: { a: { $anyOf: [] } } }] } }, 'at least one value'],
    [
      { expect: { calls: [{ ...call, arguments: { a: { $anyof: [1] } } }] } },
      'Did you mean $anyOf',
    ],
    [{ turns: [{ prompt: 'p', expect: { calls: [] } }] }, 'in each turn'],
    [{ passRate: 80 }, '"passRate" must be at most 1'],
    [{ passRate: 0 }, 'greater than 0'],
    [{ runs: 1001 }, 'at most 1000'],
  ])('refuses %j', (change, message) => {
    const text = JSON.stringify({ name: 'n', prompt: 'p', expect: { calls: [] }, ...change });
    expect(() => readEval(text)).toThrow(message);
  });

  test('names the line of a fault, and a later version', () => {
    const read = (text: string) => () => readList(EVALS_FORMAT, text, 'f');
    expect(read('{"version":1,"evals":[\n{"name":"n","prompt":" "}]}')).toThrow(
      /^f:2:\d+: .*blank/,
    );
    expect(read('{"version":2}')).toThrow('Upgrade mcp-inspect');
  });
});
