import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formFromSpec, specFromForm } from './spec-form';
import { parseTarget } from './target';

test.each([
  ['server.ts', { kind: 'file', path: 'server.ts' }],
  ['C:\\lab\\Server.PY:app', { kind: 'file', path: 'C:\\lab\\Server.PY', object: 'app' }],
  ['localhost:8000/sse', { kind: 'url', url: 'http://localhost:8000/sse' }],
  ['127.0.0.1:8000', { kind: 'url', url: 'http://127.0.0.1:8000/' }],
  ['[::1]:8000/mcp', { kind: 'url', url: 'http://[::1]:8000/mcp' }],
  ['https://example.com/server.js', { kind: 'url' }],
  ['uv', { kind: 'command', command: 'uv' }],
  ['C:\\bin\\server.exe', { kind: 'command' }],
])('%s', (word, target) => {
  expect(parseTarget(word, [])).toMatchObject(target);
});

test.each([
  ['ws://localhost:1', 'not an HTTP address'],
  ['http://', 'not a valid URL'],
  ['', 'The target is empty'],
])('%j is refused', (word, message) => {
  expect(() => parseTarget(word, [])).toThrow(message);
});

const filled = (fields) => specFromForm({ ...formFromSpec({}), ...fields });

test('the connect form takes variables as people paste them', () => {
  const env = '# keys\r\nexport A="x y"\r\n\r\nB=a=b#c\r\nDIR="C:\\new"';
  expect(filled({ target: 'C=1 node s.js', env, cwd: '"C:\\my dir"' })).toMatchObject({
    target: { command: 'node', args: ['s.js'] },
    env: { A: 'x y', B: 'a=b#c', C: '1', DIR: 'C:\\new' },
    cwd: 'C:\\my dir',
  });
});

test('the connect form names the line at fault', () => {
  expect(() => filled({ target: 'localhost:1', headers: 'A：1\nB' })).toThrow('Headers, line 2');
  expect(() => filled({ target: 'localhost:1', headers: 'A: 密' })).toThrow('only printable ASCII');
  expect(() => filled({ target: 'x', timeout: '5s' })).toThrow('milliseconds');
});

test("editing a server keeps each variable's value", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'a "\'\\\n=#.') }), (value) => {
      const spec = { target: parseTarget('node', []), env: { KEY: value } };
      expect(specFromForm(formFromSpec(spec)).env).toEqual(spec.env);
    }),
  );
});
