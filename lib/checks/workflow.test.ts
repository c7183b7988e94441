import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseJson, stringifyJson } from '@/lib/json/text';
import { editList } from './list-edit';
import { suggestContains } from './from-call';
import { keepValues } from './keep';
import { assertableParts } from './parts';
import { readList } from './list-read';
import { CHECKS_FORMAT, readCheck } from './read';
import { withKeptValues, workflowOf } from './use';

const WORKFLOW = readFileSync('tests/formats/checks-v1-workflow.json', 'utf8');
const checkWith = (keys: object) => readCheck(JSON.stringify({ name: 'a', method: 'm', ...keys }));
const said = (text: string) => ({ result: { content: [{ type: 'text', text }] } });

test('a file with kept values and answers opens whole, and a check knows which others it needs', () => {
  const checks = readList(CHECKS_FORMAT, WORKFLOW, 'f').map(({ item }) => item);
  expect(checks).toEqual(parseJson(WORKFLOW).checks);
  expect(checks.map((_, index) => workflowOf(checks, index).join(''))).toEqual([
    '0',
    '01',
    '012',
    '3',
    '0124',
  ]);
});

test.each([
  [{ keep: { a: 'structuredContent.id' } }, 'A value is kept from a pointer such as'],
  [{ keep: { a: 1 } }, 'A value is kept from a pointer such as'],
  [{ keep: { a: { from: '/result', match: '(' } } }, 'not a valid JavaScript regular'],
  [{ keep: { a: { from: '/result', mach: 'x' } } }, 'Did you mean match?'],
  [{ use: { '/name': 'a' } }, 'This must point into "params"'],
  [{ use: { '/params/id': 1 } }, 'the name of a kept value'],
  [{ answers: [{ method: 'elicit' }] }, 'must be elicitation/create or sampling/createMessage'],
  [{ answers: [{ method: 'elicitation/create', results: {} }] }, 'Did you mean result?'],
])('%j is refused with its fix', (keys, message) => {
  expect(() => checkWith(keys)).toThrow(message);
});

test('a value keeps its digits, and goes only where "use" says', () => {
  const keeper = checkWith({ keep: { id: '/result/content/0/text/a~1b', gone: '/result/id' } });
  const { values, mismatches } = keepValues(keeper, said('{"a/b":9007199254740993}'));
  expect(mismatches).toMatchObject([{ at: '/result/id', actual: 'nothing' }]);
  const use = { '/params/ids/0': 'id', '/params/uri': ['o://', { kept: 'id' }] };
  const { params } = withKeptValues(checkWith({ params: { as: '${id}' }, use }), values);
  expect(stringifyJson(params)).toBe(
    '{"as":"${id}","ids":[9007199254740993],"uri":"o://9007199254740993"}',
  );
  expect(() => withKeptValues(checkWith({ params: { ids: 1 }, use }), values)).toThrow('no place');
});

test('a long text is checked whole, and a very long one by its start', () => {
  const long = assertableParts(said('字'.repeat(2500)));
  expect(long.parts.filter(({ isSuggested }) => isSuggested)).toHaveLength(1);
  const huge = said(`报告\n${'字'.repeat(30_000)}`);
  expect(suggestContains(huge, assertableParts(huge))).toBe('报告');
});

test('a name is not given twice, but a file that repeats one can still be edited', () => {
  const [first, second] = [checkWith({}), checkWith({ method: 'n' })];
  const text = JSON.stringify({ version: 1, checks: [first, second] });
  expect(() => editList(CHECKS_FORMAT, { text, fileName: 'f' }, { item: first })).toThrow(
    'such as "a (2)"',
  );
  expect(
    editList(
      CHECKS_FORMAT,
      { text, fileName: 'f' },
      { was: second, item: checkWith({ method: 'o' }) },
    ),
  ).toContain('"o"');
});
