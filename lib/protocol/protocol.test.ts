import { expect, test } from 'vitest';
import { expandTemplate, promptSchema, templateSchema } from './argument-schemas';
import { clientCapabilities, FEATURES } from './client-capabilities';
import { readItems } from './items';
import { fileNameFor, mediaType } from './media';
import { messagesIn } from './message';
import { rootUri } from './roots';

test.each([
  ['n://d/{id}{?v}', { id: 'a/b', v: '' }, 'n://d/a%2Fb'],
  ['n://d/{id}{?v,w}', { id: '你', w: 'x y' }, 'n://d/%E4%BD%A0?w=x%20y'],
  ['file:///{+path}', { path: 'a/b.txt' }, 'file:///a/b.txt'],
  ['n://d{/parts*}', { parts: ['a', 'b'] }, 'n://d/a/b'],
  ['n://天气/{constructor}', {}, 'n://天气/'],
])('%s with %j', (template, variables, uri) => {
  expect(expandTemplate(template, variables)).toBe(uri);
});

test('arguments as schemas', () => {
  expect(templateSchema('n://{a}{?b,c:3}')).toMatchObject({
    properties: { a: {}, b: {}, c: {} },
    required: ['a'],
  });
  expect(
    promptSchema({
      arguments: [{ name: 'a', required: true, description: 'd' }, null, { name: 'b' }],
    }),
  ).toEqual({
    type: 'object',
    properties: { a: { type: 'string', description: 'd' }, b: { type: 'string' } },
    required: ['a'],
  });
});

test('faulty tools are listed, each under a key of its own', () => {
  const tool = { name: 'a', inputSchema: {} };
  const items = readItems('tools', [
    { tools: [tool, { name: 'b' }] },
    { tools: [tool, 7, { name: 'c', inputSchema: {} }] },
  ]);
  expect(items.map(({ key }) => key)).toEqual(['a', 'b', 'a (2)', '', 'c']);
});

test.each(['booting', '[INFO] up', "{'a': 1}", '{"level":30,"method":"GET"}', '[]', '42'])(
  '%s is no frame',
  (line) => {
    expect(messagesIn(line)).toEqual([]);
  },
);

test("a server's MIME type and URI cannot escape their place", () => {
  expect(['IMAGE/PNG; q=1', 'image/png,<x>', undefined].map(mediaType)).toEqual([
    'image/png',
    undefined,
    undefined,
  ]);
  expect(fileNameFor('file:///../报告 1?x', 'text/markdown')).toBe('报告_1.md');
  expect(fileNameFor(undefined, 'image/svg+xml')).toBe('content.svg');
});

test.each([
  ['/home/me/my lab#1', 'file:///home/me/my%20lab%231'],
  ['"C:\\lab"', 'file:///C:/lab'],
  ['\\\\nas\\share', 'file://nas/share'],
  ['\u202AC:\\lab', 'file:///C:/lab'],
  ['“D:\\lab”', 'file:///D:/lab'],
  ['\\\\?\\C:\\lab', 'file:///C:/lab'],
  ['\\\\?\\UNC\\nas\\share', 'file://nas/share'],
  ['file:///as typed', 'file:///as typed'],
  ['lab', undefined],
])('the root %s', (typed, uri) => {
  expect(rootUri(typed)).toBe(uri);
});

test('capabilities are declared in the words of the version, less those switched off', () => {
  expect(clientCapabilities(['elicitation.url', 'sampling.tools', 'roots'], '2026-07-28')).toEqual({
    elicitation: { form: {} },
    sampling: {},
    extensions: { 'io.modelcontextprotocol/tasks': {} },
  });
  expect(clientCapabilities([], '2025-06-18')).toEqual({
    elicitation: {},
    sampling: {},
    roots: { listChanged: true },
  });
  expect(clientCapabilities(['sampling'], '2024-11-05')).toEqual({ roots: { listChanged: true } });
  expect(clientCapabilities(FEATURES, 'auto')).toEqual({});
});
