import { expect, test } from 'vitest';
import { expandTemplate, promptSchema, templateSchema } from './argument-schemas';
import { blobText } from './blob-text';
import { clientCapabilities, FEATURES } from './client-capabilities';
import { fileNameFor } from './file-names';
import { distinctKeys, readItems } from './items';
import { mediaType } from './media';
import { messagesIn } from './message';
import { rootUri } from './roots';

test.each([
  ['x://{a:3}', { a: 'ab😀c' }, 'x://ab%F0%9F%98%80'],
  ['n://d/{id}{?v}', { id: 'a/b', v: '' }, 'n://d/a%2Fb'],
  ['n://d/{id}{?v,w}', { id: '你', w: 'x y' }, 'n://d/%E4%BD%A0?w=x%20y'],
  ['file:///{+path}', { path: '你/5%a [%20]' }, 'file:///%E4%BD%A0/5%25a%20[%20]'],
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
  expect(fileNameFor('file:///../报告 1?x', 'text/markdown')).toBe('报告 1.md');
  expect(fileNameFor('x:..%2F..%5Ca%E2%80%AEtxt.exe', undefined)).toBe('.._.._a_txt.exe');
});

test.each([
  ['file:///%E8%AF%B4%E6%98%8E.txt', 'text/plain', '说明.txt'],
  ['r://q1', 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', 'q1.xlsx'],
  ['r://sales/2026.01/', 'text/csv; charset=gbk', '2026.01.csv'],
  ['r://100%', 'application/vnd.api+json', '100%.json'],
  ['r://a', 'application/vnd.acme.thing', 'a.bin'],
  [undefined, 'image/svg+xml', 'content.svg'],
])('%s of type %s is saved as %s', (uri, type, name) => {
  expect(fileNameFor(uri, type)).toBe(name);
});

test('a blob is text only in the encoding that it names', () => {
  const gbk = Uint8Array.of(0xcb, 0xb5, 0xc3, 0xf7);
  expect(blobText(gbk, 'text/plain; charset=GBK')).toBe('说明');
  expect(blobText(Buffer.from('\uFEFF说明', 'utf16le'), 'application/json')).toBe('说明');
  for (const type of ['text/plain', 'text/plain; charset=unknown', 'application/pdf'])
    expect(blobText(gbk, type)).toBeUndefined();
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
    extensions: {
      'io.modelcontextprotocol/tasks': {},
      'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] },
    },
  });
  expect(clientCapabilities([], '2025-06-18')).toEqual({
    elicitation: {},
    sampling: {},
    roots: { listChanged: true },
  });
  expect(clientCapabilities(['sampling'], '2024-11-05')).toEqual({ roots: { listChanged: true } });
  expect(clientCapabilities(FEATURES, 'auto')).toEqual({});
});

test('keys stay distinct when a name looks like a numbered repeat', () => {
  expect(['a', 'a', 'a (2)', 'a'].map(distinctKeys())).toEqual([
    'a',
    'a (2)',
    'a (2) (2)',
    'a (3)',
  ]);
});
