import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '@/lib/errors';
import { JsoncDocument } from '@/lib/json/jsonc';
import { parseJson, stringifyJson } from '@/lib/json/text';
import { anyJson, anyText } from '@/tests/support/arbitraries';
import { mutated } from '@/tests/support/mutated';
import { editList } from './list-edit';
import { checkFromCall } from './from-call';
import { judge } from './judge';
import { assertableParts } from './parts';
import { readList } from './list-read';
import { CHECKS_FORMAT, readCheck } from './read';

const fileOf = (check: string) => `{\n  "version": 1,\n  "checks": [\n    ${check}\n  ]\n}\n`;
const PING = '{ "name": "a", "method": "ping" }';
const checksIn = (text: string) => readList(CHECKS_FORMAT, text, 'f').map(({ item }) => item);

describe('reading', () => {
  test('a version 1 file opens whole', () => {
    const text = readFileSync('tests/formats/checks-v1.json', 'utf8');
    expect(checksIn(text)).toEqual(parseJson(text).checks);
    expect(stringifyJson(checksIn(text))).toContain('9007199254740993');
  });

  test('each check has its own line, whatever is nested in the earlier ones', () => {
    const nested = '{ "name": "a", "method": "m", "params": { "checks": [[], {}] } }';
    const placed = readList(CHECKS_FORMAT, fileOf(`${nested},\n${nested},\n\n${PING}`), 'f');
    expect(placed.map(({ line }) => line)).toEqual([4, 5, 7]);
  });

  test('comments, trailing commas and any line ends give the same checks and lines', () => {
    const typed = fileOf(`${PING}, // 备注`);
    for (const end of ['\n', '\r\n', '\r'])
      expect(readList(CHECKS_FORMAT, typed.replaceAll('\n', end), 'f')).toEqual([
        { item: { name: 'a', method: 'ping' }, line: 4 },
      ]);
  });

  test.each([
    [
      '{ "name": "a", "method": "ping", "expcet": {} }',
      'f:4:38: Unknown key "expcet". Did you mean expect?',
    ],
    [
      '{ "name": "a", "method": "ping", "expect": { "maxms": 1 } }',
      'f:4:50: Unknown key "maxms". Did you mean maxMs?',
    ],
    [
      '{ "name": "a", "method": "m", "expect": { "isError": true } }',
      'It belongs inside "result".',
    ],
    ['{ "name": False }', 'JSON writes this as false.'],
    ['{ "name": "a" }', 'f:4:5: "method" is missing here.'],
    ['{ "name": "", "method": "ping" }', 'f:4:7: "name" must not be empty.'],
    ['{ "name": "a", "method": "m", "params": [] }', 'f:4:35: "params" must be an object.'],
    ['{ "name": "a", "method": "m", "expect": { "maxMs": "5" } }', '"maxMs" must be a number.'],
    ['{ "name": "a", "method": "m", "expect": { "result": {}, "error": {} } }', 'never both'],
    ['{ "name": "a", "name": "b" }', 'f:4:20: The key "name" appears twice.'],
    ['{ "name": "a" "method": "ping" }', 'f:4:19: A comma is missing'],
    ['{ "name": “a” }', 'f:4:15: JSON cannot have "“" here.'],
    ['{ "name": "C:\\dir" }', 'f:4:15: This string has an invalid escape'],
    ['['.repeat(100_000), 'limit of 512 levels'],
  ])('%#: a fault is refused with its place', (check, message) => {
    expect(() => readList(CHECKS_FORMAT, fileOf(check), 'f')).toThrow(message);
  });

  test('a later version, and none, are each named', () => {
    expect(() => checksIn('{"version":2,"suites":[]}')).toThrow('Upgrade mcp-inspect');
    expect(() => checksIn('{"checks":[]}')).toThrow('"version" must be 1');
  });

  test('any text is read, or refused in words', () => {
    const texts = fc.oneof(
      anyText,
      anyJson.map((check) => fileOf(stringifyJson(check))),
      mutated(readFileSync('tests/formats/checks-v1.json', 'utf8')),
    );
    fc.assert(
      fc.property(texts, (text) => {
        try {
          checksIn(text);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
    );
  });

  test('any JSON reads as it does without comments', () => {
    fc.assert(
      fc.property(anyJson, (value) => {
        const text = stringifyJson(value, 2);
        expect(stringifyJson(new JsoncDocument(`/**/${text}//`, 'f').value, 2)).toBe(text);
      }),
    );
  });
});

describe('editing', () => {
  const [a, b] = [
    readCheck(PING),
    readCheck('{"name":"b","method":"m","params":{"n":9007199254740993}}'),
  ];
  const typed = `// ours\n${fileOf(`// first\n    ${PING}, /* last */`)}`.replaceAll('\n', '\r\n');

  test('keeps comments, line ends and digits', () => {
    const edited = editList(CHECKS_FORMAT, { text: typed, fileName: 'f' }, { item: b });
    expect(checksIn(edited)).toEqual([a, b]);
    expect(edited.match(/ours|first|last|9007199254740993/g)).toHaveLength(4);
    expect(edited).not.toMatch(/(?<!\r)\n/);
  });

  test('finds its check wherever that has moved', () => {
    const moved = fileOf(`{"name":"new","method":"m"}, ${PING}`);
    expect(
      checksIn(editList(CHECKS_FORMAT, { text: moved, fileName: 'f' }, { was: a, item: b })).map(
        ({ name }) => name,
      ),
    ).toEqual(['new', 'b']);
    expect(
      checksIn(editList(CHECKS_FORMAT, { text: moved, fileName: 'f' }, { was: a })).map(
        ({ name }) => name,
      ),
    ).toEqual(['new']);
  });

  test('refuses a check that has changed meanwhile, and a file at fault', () => {
    expect(() =>
      editList(
        CHECKS_FORMAT,
        { text: typed.replace('ping', 'pong'), fileName: 'f' },
        { was: a, item: b },
      ),
    ).toThrow('meanwhile');
    expect(() =>
      editList(CHECKS_FORMAT, { text: '{"version":', fileName: 'f' }, { item: b }),
    ).toThrow('f:1:');
  });

  test('any series of edits gives the same checks as on a list', () => {
    const starts = [
      '',
      '// to do',
      typed,
      '{"version":1,"checks":[]}',
      `{"version":1,"checks":[${PING}]}`,
      `{"version":1,"checks":[{"name":"b","method":"m"},${PING}]}`,
    ];
    const edits = fc.array(fc.tuple(fc.nat(3), fc.option(anyJson, { nil: undefined })), {
      maxLength: 5,
    });
    fc.assert(
      fc.property(fc.constantFrom(...starts), edits, (text, series) => {
        const list = checksIn(text);
        series.forEach(([index, value], step) => {
          const check =
            value === undefined ? undefined : { name: `n${step}`, method: 'm', params: { value } };
          if (!check && !list[index]) return;
          text = editList(
            CHECKS_FORMAT,
            { text, fileName: 'f' },
            { was: list[index], item: check },
          );
          list.splice(index, 1, ...(check ? [check] : []));
        });
        expect(stringifyJson(checksIn(text))).toBe(stringifyJson(list));
      }),
    );
  });
});

describe('judging', () => {
  const text = (said: string) => ({ content: [{ type: 'text', text: said }] });
  const error = { code: -32602, message: 'no such city' };

  test.each([
    [{}, { result: {} }, []],
    [{}, { error }, ['/error']],
    [{}, { result: { isError: true } }, ['/result/isError']],
    [{ contains: '3' }, { result: { ...text('3'), isError: true } }, ['/result/isError']],
    [{ result: { isError: true } }, { result: {} }, ['/result/isError']],
    [{ result: { isError: false } }, { result: {} }, []],
    [{ result: { list: [{}, { a: 1 }] } }, { result: { list: [{ a: 0 }, { a: 1, b: 2 }, 3] } }, []],
    [
      { result: { list: [1, 2], x: null } },
      { result: { list: [2] } },
      ['/result/list/0', '/result/list/1', '/result/x'],
    ],
    [
      parseJson('{"result":{"n":9007199254740993,"m":1.0}}'),
      { result: { n: 9007199254740992, m: 1 } },
      ['/result/n'],
    ],
    [{ contains: '"你"\n' }, { result: { contents: [{ text: '说"你"\n' }] } }, []],
    [{ contains: 'type' }, { result: text('3') }, ['contains']],
    [{ error: { code: -32602 }, contains: 'city' }, { error }, []],
    [{ error: { code: 1 } }, { error }, ['/error/code']],
    [{ error: {} }, { result: {} }, ['/error']],
    [{ result: { list: [] } }, { result: { list: [1] } }, ['/result/list']],
    [{ contains: 'add' }, { result: { tools: [{ name: 'add' }] } }, []],
    [{ maxMs: 9 }, { result: {} }, ['maxMs']],
  ])('%j on %j fails at %j', (expectation, outcome, places) => {
    expect(judge(expectation, outcome, 10).map(({ at }) => at)).toEqual(places);
  });

  test('two long texts are shown where they part', () => {
    const long = (end: string) => ({ text: 'x'.repeat(5000) + end });
    const [{ expected, actual }] = judge({ result: long('A') }, { result: long('B') }, 0);
    expect([expected.slice(-3), actual.slice(-3)]).toEqual(['xA"', 'xB"']);
  });

  test('the structured parts are suggested, without ids and times', () => {
    const structuredContent = { id: 1, createdAt: 2, user_id: 3, paid: true, format: 'x' };
    const suggested = assertableParts({ result: { ...text('x'), structuredContent } }).parts.filter(
      ({ isSuggested }) => isSuggested,
    );
    expect(suggested.map(({ path }) => path.at(-1))).toEqual(['paid', 'format']);
  });

  test('a check that is made from a call passes on it, whichever parts are picked', () => {
    const outcomes = fc.oneof(
      fc.record({
        result: fc.record({
          content: fc.array(anyJson),
          structuredContent: anyJson,
          isError: fc.boolean(),
        }),
      }),
      fc.record({ error: fc.record({ code: fc.integer(), data: anyJson }) }),
    );
    fc.assert(
      fc.property(outcomes, fc.infiniteStream(fc.boolean()), (outcome, picks) => {
        const parts = assertableParts(outcome).parts.filter(() => picks.next().value);
        const made = checkFromCall({ method: 'm' }, outcome, {
          name: 'n',
          parts,
          contains: '',
          maxMs: '',
        });
        expect(judge(readCheck(stringifyJson(made)).expect ?? {}, outcome, 0)).toEqual([]);
      }),
    );
  });
});
