import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nameToReplay, namesForModel } from './tool-names';

const ACCEPTED = /^[A-Za-z][\w-]{0,63}$/;
const pieces = [
  'a',
  'tool',
  '_',
  '__',
  '_2',
  '-',
  '.',
  '/',
  '1',
  '查',
  '天气',
  '😀',
  'x'.repeat(31),
];
const name = fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((all) => all.join(''));

test('every tool gets an accepted name of its own, and keeps its name if it can', () => {
  fc.assert(
    fc.property(
      fc.array(fc.record({ server: name, name }), { maxLength: 40, size: 'max' }),
      (tools) => {
        const names = namesForModel(tools);
        expect(names.filter((given) => !ACCEPTED.test(given))).toEqual([]);
        // Each name leads back to its own tool, and a later request repeats it unchanged.
        expect(names.map((given) => names.indexOf(nameToReplay({ name: given })))).toEqual([
          ...tools.keys(),
        ]);
        const canKeep = (own) =>
          ACCEPTED.test(own) && tools.filter((tool) => tool.name === own).length === 1;
        expect(names).toEqual(
          tools.map((tool, index) => (canKeep(tool.name) ? tool.name : names[index])),
        );
      },
    ),
  );
});

test('the names stay readable', () => {
  const own = ['files.read', '查天气', '订午餐', '查询_order', '3d', 'add'];
  const tools = [
    ...own.map((given) => ({ server: 'demo', name: given })),
    { server: '数学', name: 'add' },
  ];
  expect(namesForModel(tools)).toEqual([
    'files_read',
    'tool',
    'tool_2',
    'order',
    'tool_3d',
    'demo__add',
    'add',
  ]);
});
