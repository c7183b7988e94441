import { readFileSync, renameSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { englishLeftIn } from '../support/chinese';
import { connect, defer } from '../support/connect';
import { rewrite, variableIn } from '../support/fixes';
import { projectWith, testServer } from '../support/paths';
import { hasPython, NO_PYTHON, PYTHON } from '../support/python';

const BY_HAND = readFileSync(testServer('by_hand.py'), 'utf8');
const MAIN = '\nif __name__ == "__main__":\n    mcp.run()\n';
const named = (imports: string) => `${imports}\n${BY_HAND}\nmcp = Server(NAME)\n`;
const project = (files) => projectWith({ 'pyproject.toml': '', ...files }, defer);

async function start(cwd: string, words: string[], options = {}) {
  const { connection, state, trace } = await connect(words, { cwd, ...options });
  // The notes come on stderr, which may be read later than the handshake.
  await connection.disconnect();
  const notes = trace.history.problems.ofRule('needs-launcher');
  for (const text of notes.flatMap(({ detail, fix }) => [detail, fix]))
    expect(englishLeftIn(text)).toBeUndefined();
  return { name: state.handshake?.serverName, fix: state.diagnosis?.fix, notes, state };
}

beforeEach(({ skip }) => skip(!hasPython, NO_PYTHON));

describe('a layout that `python FILE` cannot start', () => {
  test.each([
    ['src as a package', 'src/server.py', 'from src.rates import NAME', 'src/rates.py'],
    ['a package at the root', 'servers/a.py', 'from shared.rates import NAME', 'shared/rates.py'],
    ['a namespace package', 'src/ns/w/server.py', 'from ns.rates import NAME', 'src/ns/rates.py'],
    ['a relative import', 'src/ns/w/server.py', 'from ..rates import NAME', 'src/ns/rates.py'],
  ])('%s starts, and its hint works in a host', async (_, file, imports, other) => {
    const cwd = project({ [file]: named(imports) + MAIN, [other]: 'NAME = "found"' });
    const { name, notes } = await start(cwd, [file]);
    expect([name, notes.length]).toEqual(['found', 1]);

    const module = /python -m (\S+)/.exec(notes[0].fix)?.[1];
    const words = [PYTHON, ...(module ? ['-m', module] : [file])];
    expect((await start(cwd, words, { env: variableIn(notes[0].fix) })).name).toBe('found');
  });

  test('a file with no main block has a hint, and none once that is followed', async () => {
    const cwd = project({ 'server.py': named('NAME = "a"') });
    const [{ fix }] = (await start(cwd, ['server.py'])).notes;
    rewrite(join(cwd, 'server.py'), (text) => text + fix.replace('End the file with: ', ''));
    expect(await start(cwd, ['server.py'])).toMatchObject({ name: 'a', notes: [] });
  });

  test.each(['from w.server import mcp', 'from server import mcp'])(
    'a module that registers itself by `%s` gets the server that is served',
    async (imports) => {
      const cwd = project({
        'w/__init__.py': '',
        'w/tools.py': `${imports}\nmcp.name = "registered"`,
        'w/server.py': `${named('NAME = "bare"')}import w.tools`,
      });
      expect((await start(cwd, ['w/server.py'])).name).toBe('registered');
    },
  );
});

test.each([
  ['an async factory', 'async def make():\n    return Server("made")', ':make'],
  ['a factory with a usual name', 'def create_server():\n    return Server("made")', ''],
  ['a function that runs the server', 'def main():\n    Server("made").run()', ':main'],
])('%s is served', async (_, source, suffix) => {
  const cwd = project({ 'server.py': `${BY_HAND}\n${source}` });
  expect((await start(cwd, [`server.py${suffix}`])).name).toBe('made');
});

test('a save within the same second, of the same size, is what runs next', async () => {
  const cwd = project({});
  const save = (digit: number) => {
    const files = {
      'a.py': `A = ${digit}`,
      's.py': named(`from a import A\nNAME = [A, ${digit}]`),
    };
    for (const [name, text] of Object.entries(files)) {
      writeFileSync(join(cwd, name), text);
      utimesSync(join(cwd, name), 1e9, 1e9);
    }
  };
  save(2);
  await start(cwd, ['s.py']);
  save(3);
  expect((await start(cwd, ['s.py'])).name).toBe('[3, 3]');
});

describe('a failed import', () => {
  test('of a module off the import path names the path, which then works', async () => {
    const cwd = project({
      'app/server.py': named('from tools import NAME') + MAIN,
      'app/tools.py': 'from shared.rates import NAME',
      'shared/rates.py': 'NAME = "found"',
    });
    const { fix } = await start(cwd, ['app/server.py']);
    expect(fix).not.toMatch(/install/i);
    expect((await start(cwd, ['app/server.py'], { env: variableIn(fix) })).name).toBe('found');
  });

  test('names a file that hides a standard module, and works once that is renamed', async () => {
    const cwd = project({ 's.py': named('import tempfile\nNAME = "a"') + MAIN, 'random.py': '' });
    const { fix } = await start(cwd, ['s.py']);
    const [, from, to] = /your (.+) in place of the standard module.* such as (\S+),/.exec(fix);
    renameSync(from, join(cwd, to));
    expect((await start(cwd, ['s.py'])).name).toBe('a');
  });

  test.each([
    ['import helpers', {}, 'There is no helpers.py in the project'],
    ['from src.ratez import A', { 'src/rates.py': '' }, /no file ratez\.py.*Did you mean rates/],
    ['from rates import rat', { 'rates.py': 'rate = 1' }, 'Did you mean rate?'],
    [
      'from b import B',
      { 'b.py': 'from c import C\nB = 1', 'c.py': 'from b import B' },
      'circular',
    ],
    ['import mcp.server', { 'mcp.py': '' }, 'in place of the package "mcp"'],
  ])('`%s` is not blamed on a missing package', async (source, files, said) => {
    const { fix } = await start(project({ 's.py': source + MAIN, ...files }), ['s.py']);
    expect(fix).toMatch(said);
    expect(fix).not.toMatch(/install/i);
  });

  test('that the server survived is not taken for the cause of its exit', async () => {
    const source = `import sys\nsys.exit("No module named 'bs4', going on\\nno key")\n${MAIN}`;
    const { fix } = await start(project({ 's.py': source }), ['s.py']);
    expect(fix).toContain('does not recognize the cause');
  });

  test("of a command's own file gets the near match", async () => {
    const { fix } = await start(project({ 'server.py': '' }), [PYTHON, 'sever.py']);
    expect(fix).toContain('Did you mean "server.py"?');
  });

  test('names the package on PyPI, where that is not the name imported', async () => {
    const { fix } = await start(project({ 's.py': 'import bs4' }), ['s.py']);
    expect(fix).toMatch(/pip install .*beautifulsoup4$/);
  });
});

describe('a server that never flushes', () => {
  const unflushed = () =>
    project({ 's.py': named('NAME = "a"').replace(', flush=True', '') + MAIN });

  test.each([
    ['a file', ['s.py']],
    ['a command', [PYTHON, 's.py']],
  ])('is named as %s, and starts once it flushes', async (_, words) => {
    const cwd = unflushed();
    const { state, fix } = await start(cwd, words);
    expect([state.diagnosis?.cause, fix]).toEqual([
      expect.stringContaining('does not flush stdout'),
      expect.stringContaining('add flush=True to print'),
    ]);
    rewrite(join(cwd, 's.py'), (text) => text.replace('result}))', 'result}), flush=True)'));
    expect((await start(cwd, words)).name).toBe('a');
  });

  test('is suspected at the timeout, where its source is not known', async () => {
    const { state, fix } = await start(unflushed(), [PYTHON, '-m', 's'], { timeoutMs: 1500 });
    expect(state.diagnosis?.cause).toContain('only after its input was closed');
    expect(fix).toContain('flush');
  });
});

test('a print that the encoding of stdout refuses fails here as in a host', async () => {
  const cwd = project({ 's.py': 'print("\\u2705")' });
  const env = { LC_ALL: 'C', PYTHONCOERCECLOCALE: '0', PYTHONUTF8: '0' };
  const { fix, state } = await start(cwd, ['s.py'], { env });
  // On macOS the encoding is UTF-8 in every locale.
  if (process.platform === 'darwin') expect(state.status).toBe('Failed');
  else expect(fix).toContain('print it to stderr');
});
