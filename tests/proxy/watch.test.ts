import { mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect, defer } from '../support/connect';
import { projectWith, scratchFolder } from '../support/paths';

const SERVER = `import { serve } from ${JSON.stringify(new URL('../servers/by-hand.js', import.meta.url))};\nserve();\n`;
const FILES = {
  'package.json': '{"type":"module"}',
  'src/server.js': SERVER,
  'lib/deep/part.ts': '',
  'data.json': '',
  'node_modules/x/index.js': '',
  'dist/server.js': SERVER,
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
