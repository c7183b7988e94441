import {
  mkdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect, defer } from '../support/connect';
import { projectWith, scratchFolder, testServer } from '../support/paths';
import { hasPython, NO_PYTHON } from '../support/python';

const SERVER = `import { serve } from ${JSON.stringify(new URL('../servers/by-hand.js', import.meta.url))};\nserve();\n`;
const FILES = {
  'package.json': '{"type":"module"}',
  'src/server.js': SERVER,
  'lib/deep/part.ts': '',
  'data.json': '',
  'node_modules/x/index.js': '',
  'dist/server.js': SERVER,
  'src/view.html': '',
  'dist/src/mcp-app.html': '',
  'env/pyvenv.cfg': '',
  'env/lib/x.js': '',
};

async function watching(words: (folder: string) => string[], options = {}) {
  const cwd = projectWith(FILES, defer);
  const server = await connect(words(cwd), { cwd, watch: undefined, ...options });
  await expect.poll(() => server.connection.state.watch).toBeDefined();
  const restarts = () =>
    server
      .rows()
      .filter(({ method }) => method === 'Restarted')
      .map(({ name }) => name);
  const save = (...names: string[]) =>
    names.forEach((name) => writeFileSync(join(cwd, name), `${FILES[name]}\n`));
  return { ...server, cwd, restarts, save };
}

test("only the project's own code is watched", async () => {
  const { connection, restarts, save } = await watching((cwd) => [join(cwd, 'src/server.js')]);
  expect(connection.state.watch?.files).toBe(2);
  save(
    'data.json',
    'node_modules/x/index.js',
    'dist/server.js',
    'env/lib/x.js',
    'lib/deep/part.ts',
  );
  await expect.poll(restarts).toEqual(['part.ts saved']);
  await expect.poll(() => connection.state.status).toBe('Connected');
});

test("once a view has been shown, HTML is watched too, also a bundler's", async () => {
  const { connection, restarts, save } = await watching((cwd) => [join(cwd, 'src/server.js')]);
  await connection.onSave.followViews();
  await expect.poll(() => connection.state.watch?.files).toBe(4);
  save('dist/server.js', 'dist/src/mcp-app.html');
  await expect.poll(restarts).toEqual(['mcp-app.html saved']);
});

test('build output is watched if the server is in it', async () => {
  const { restarts, save } = await watching((cwd) => [join(cwd, 'dist/server.js')]);
  save('dist/server.js');
  await expect.poll(restarts).toEqual(['server.js saved']);
});

test('a save that replaces the file, as editors do, counts', async () => {
  const { cwd, restarts } = await watching((folder) => [join(folder, 'src/server.js')]);
  writeFileSync(join(cwd, 'src/.server.js.tmp'), `${SERVER}\n`);
  renameSync(join(cwd, 'src/.server.js.tmp'), join(cwd, 'src/server.js'));
  await expect.poll(restarts).toEqual(['server.js saved']);
});

test.each(['*.json', './data.json'])('the glob %s serves any command', async (glob) => {
  const { restarts, save } = await watching(() => [process.execPath, 'src/server.js'], {
    watch: [glob],
  });
  save('src/server.js', 'data.json');
  await expect.poll(restarts).toEqual(['data.json saved']);
});

test.each([
  ['a file', () => undefined],
  ['a glob', (link: string) => [join(link, 'src/*.js')]],
])('%s is watched through a link, in a folder whose name is like a pattern', async (_, globs) => {
  const folder = join(scratchFolder(defer), 'Program Files (x86)');
  const link = join(folder, 'app [1]');
  mkdirSync(folder);
  symlinkSync(projectWith(FILES, defer), link, 'junction');
  const { restarts } = await watching(() => [join(link, 'src/server.js')], { watch: globs(link) });
  writeFileSync(join(link, 'src/server.js'), `${SERVER}\n`);
  await expect.poll(restarts).toEqual(['server.js saved']);
});

test(
  'a folder can be renamed, and a save under its new name counts',
  { tags: 'extended' },
  async () => {
    const { cwd, restarts, connection } = await watching((folder) => [
      join(folder, 'src/server.js'),
    ]);
    renameSync(join(cwd, 'lib'), join(cwd, 'parts'));
    await expect.poll(restarts).toHaveLength(1);
    await expect.poll(() => connection.state.status).toBe('Connected');
    writeFileSync(join(cwd, 'parts/deep/part.ts'), '\n');
    await expect.poll(() => restarts().length).toBeGreaterThan(1);
  },
);

test('outside a project, only the folders directly beside the file are watched', async () => {
  const files = { 'server.mjs': SERVER, 'a/near.js': '', 'a/b/far.js': '' };
  const { connection } = await connect([join(projectWith(files, defer), 'server.mjs')], {
    watch: undefined,
  });
  await expect.poll(() => connection.state.watch?.files).toBe(2);
});

test(
  'the last of several saves runs, though each came during a start and in the same second',
  { tags: 'extended' },
  async ({ skip }) => {
    skip(!hasPython, NO_PYTHON);
    // Only the first and the last start ever finish, so that each save falls into a start.
    const source = `import time\nfrom part import N\nif 0 < N < 5: time.sleep(60)\n${readFileSync(testServer('by_hand.py'), 'utf8')}\nServer(N).run()`;
    const cwd = projectWith({ 'pyproject.toml': '', 's.py': source, 'part.py': 'N = 0' }, defer);
    const { connection, rows } = await connect(['s.py'], { cwd, watch: undefined });
    await expect.poll(() => connection.state.watch).toBeDefined();
    const starts = () => rows().filter(({ method }) => method === 'Restarted').length;
    for (const n of [1, 2, 3, 5]) {
      const before = starts();
      writeFileSync(join(cwd, 'part.py'), `N = ${n}`);
      utimesSync(join(cwd, 'part.py'), 1e9, 1e9 + n / 10);
      await expect.poll(starts).toBeGreaterThan(before);
    }
    await expect.poll(() => connection.state.handshake?.serverName).toBe('5');
  },
);
