import { expect, test } from 'vitest';
import { couldPassIfGone, fitsTemplate } from './listing';

test.each([
  ['tools', { result: { isError: true }, contains: 'not found' }, true],
  ['tools', { result: { isError: true }, contains: 'Unknown tool' }, false],
  ['tools', { maxMs: 500 }, true],
  ['tools', { contains: '18' }, false],
  ['prompts', { error: { message: 'MCP error -32602: Prompt x not found' } }, false],
  ['resources', { error: { code: -32002 } }, true],
  ['resources', {}, false],
])('a check of %s that expects %j could pass if it is gone: %s', (kind, expectation, could) => {
  expect(couldPassIfGone(kind, expectation)).toBe(could);
});

test.each([
  ['file:///a/b.txt', 'file:///{+path}', true],
  ['n://d/1?v=2', 'n://d/{id}{?v}', true],
  ['n://d/1/total', 'n://d/{id}/lines', false],
  ['n://d', 'n://d{id}d', false],
])('%s fits %s: %s', (uri, template, fits) => {
  expect(fitsTemplate(uri, template)).toBe(fits);
});
