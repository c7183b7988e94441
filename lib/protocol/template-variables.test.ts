import { expect, test } from 'vitest';
import { expandTemplate } from './argument-schemas';
import { variablesIn } from './template-variables';

test.each([
  ['hotel://rooms/{floor}/{name}', { floor: '3', name: '海 景/a' }],
  ['file:///{+path}.json', { path: 'a/b.json/c,d' }],
  ['a://{id}{?q,page}{&sort}', { id: '1', page: '2', sort: 'a&b' }],
  ['a://{id}{?q}{#part}', { id: '1', part: 'top' }],
  ['a://x{/steps*}{?tag*}', { steps: ['a', 'b'], tag: ['c', 'd'] }],
  ['a://x{/one}{/two}{.type}', { one: 'a', two: 'b', type: 'md' }],
  ['a://{x,y}{;z}', { x: '1', y: '2', z: '3' }],
])('the variables of %s are read back from their URI', (template, variables) => {
  expect(variablesIn(expandTemplate(template, variables), template)).toEqual(variables);
});

test('a URI may have unescaped letters', () => {
  expect(variablesIn('city://杭州', 'city://{name}')).toEqual({ name: '杭州' });
});

test.each(['b://1', 'a://1/2', 'a://100%'])('no variables give %s', (uri) => {
  expect(variablesIn(uri, 'a://{id}')).toBeUndefined();
});
