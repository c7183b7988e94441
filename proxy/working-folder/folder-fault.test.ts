import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { hostNamed } from '@/lib/config/hosts';
import { Config } from '@/proxy/configs/config-file';
import { hostEntry } from '@/proxy/configs/host-entry';
import { connect, defer, textOf } from '@/tests/support/connect';
import { projectWith, scratchFolder, testServer } from '@/tests/support/paths';
import { folderFault } from './folder-fault';
import { folderNeed } from './folder-need';

const FILES = { '.env': 'KEY=1', 'data/a.json': '{}' };

function evidence(files: object, words: string[], variables = []) {
  const folder = projectWith({ ...FILES, ...files }, defer);
  const absolute = words.map((word) => word.replace('@', folder));
  return folderNeed({ words: absolute, folder, variables })?.evidence;
}

test.each([
  ['s.js', "import 'dotenv/config';", '.env'],
  ['s.js', "require('dotenv').config({ quiet: true });", '.env'],
  ['s.ts', "dotenv.config({ path: '.env' });", '.env'],
  ['s.js', "readFileSync(join(process.cwd(), 'data/a.json'))", 'data/a.json'],
  ['s.py', 'load_dotenv(".env")', '.env'],
  ['s.js', 'readFileSync(FILE);\nconst FILE = `.env`;', '.env'],
  ['s.py', 'SettingsConfigDict(env_file=".env")', '.env'],
  ['s.py', 'def tool(): return Path("./data/a.json").read_text()', './data/a.json'],
])('%s needs its folder for %s', (script, source, file) => {
  expect(evidence({ [script]: `\n${source}` }, ['run', `@/${script}`])).toBe(
    `${script}:2 opens ${file} in its working folder.`,
  );
});

test.each([
  ['s.py', 'load_dotenv()'],
  ['s.py', 'open(Path(__file__).parent / ".env")'],
  ['s.py', 'os.chdir(HERE)\nopen(".env")'],
  ['s.py', '# open(".env")'],
  ['s.py', 'open("absent.txt")'],
  ['s.js', "import dotenv from 'dotenv'; dotenv.config({ path: join(__dirname, '.env') });"],
  ['s.js', "readFileSync(new URL('.env', import.meta.url))"],
])('%s needs no folder for %s', (script, source) => {
  expect(evidence({ [script]: source }, ['run', `@/${script}`])).toBeUndefined();
});

test('imports are followed, and an entry that sets the variables needs no .env', () => {
  const files = { 's.py': 'from app.config import KEY', 'app/config.py': 'open(".env")' };
  expect(evidence(files, ['python', '@/s.py'])).toMatch(/^app.config\.py:1/);
  expect(evidence(files, ['python', '@/s.py'], ['KEY'])).toBeUndefined();
  const script = { 's.ts': "import './env.js';", 'env.ts': 'process.loadEnvFile()' };
  expect(evidence(script, ['tsx', '@/s.ts'])).toMatch(/^env\.ts:1/);
});

test.each([
  ['fastmcp run s.py:app', 'relative path s.py'],
  ['python -m app', '__main__.py:1 opens .env'],
  ['node s.js', 'relative path s.js'],
  ['node --env-file=.env @/s.js', 'relative path .env'],
  ['uv run weather', 'uv finds pyproject.toml'],
  ['npm --silent run start', 'npm finds package.json'],
  ['uv --directory @ run s.js', undefined],
  ['uv run --project @ weather', undefined],
  ['npx -y @scope/server', undefined],
])('%s: %s', (line, said) => {
  const files = {
    's.js': '',
    's.py': '',
    'src/app/__main__.py': 'open(".env")',
    'pyproject.toml': '',
    'package.json': '',
  };
  expect(evidence(files, line.split(' '))).toEqual(said && expect.stringContaining(said));
});

test.each([
  ['Cline', false, /extension is reported.*CLI starts it in the folder where you run/],
  ['Claude Desktop', false, /a folder of its own/],
  ['VS Code', false, /the home folder/],
  ['VS Code', true, undefined],
  ['Codex', false, undefined],
  ['opencode', false, undefined],
])("%s, for a project's config: %s", (host, isOfProject, said) => {
  const spec = { target: { kind: 'command', command: 'node', args: ['./package.json'] } };
  expect(folderFault(spec, hostNamed(host), { isOfProject })?.detail).toEqual(
    said && expect.stringMatching(said),
  );
});

test.each([
  ['s.mjs', "import fs from 'node:fs';"],
  ['s.js', "const fs = require('node:fs');"],
])('after the fix in its source, %s finds its file from any folder', (name, header) => {
  const source = `${header}\nprocess.stdout.write(fs.readFileSync('数据/a #1.txt'));`;
  const folder = projectWith({ '数据/a #1.txt': 'found', [`src/${name}`]: source }, defer);
  const script = join(folder, 'src', name);
  const need = () => folderNeed({ words: ['node', script], folder, variables: [] });
  const [, statement, path] = /^Add "(.*)", and .* path (.*)\.$/.exec(need().fixInSource);
  writeFileSync(script, `${statement}\n${source.replace("'数据/a #1.txt'", path)}`);
  const options = { cwd: scratchFolder(defer), encoding: 'utf8' };
  expect([execFileSync(process.execPath, [script], options), need()]).toEqual(['found', undefined]);
});

test.each([
  ['app/s.py', /^Add .* Path\(__file__\)\.parent \/ "\.\.\/data\/a\.json"\. Or .* "cwd"/],
  ['site-packages/s.py', /^Beside the entry/],
])("the fix starts with the source only if %s is the user's own", (script, fix) => {
  const cwd = projectWith({ ...FILES, [script]: 'open("data/a.json")' }, defer);
  const target = { kind: 'command', command: 'python', args: [join(cwd, script)] };
  const spec = { target, cwd: relative('.', cwd) };
  expect(folderFault(spec, hostNamed('Cline'), { isOfProject: false }).fix).toMatch(fix);
});

const SERVER = `import { existsSync, readFileSync } from 'node:fs';
import { serve, text } from '${pathToFileURL(testServer('by-hand.js'))}';
serve({ 'tools/call': () => text(existsSync('.env') ? readFileSync('.env', 'utf8') : 'no key') });`;

/** Each follows a fix to the letter. */
const FIXES = {
  'cline_mcp_settings.json': (entry, fix) => ({
    ...entry,
    cwd: JSON.parse(/"cwd" to (".*")/.exec(fix)[1]),
  }),
  'claude_desktop_config.json'(entry, fix) {
    const [, command, words] = /"command" to "(.*?)".*"args": (.*)\. Copy/.exec(fix);
    return { command, args: [...JSON.parse(`[${words}]`), ...entry.args] };
  },
};

test.each(Object.keys(FIXES))('under %s, the fix and the copied entry both work', async (file) => {
  const project = projectWith({ '我的 项目/.env': 'KEY=1', '我的 项目/s.mjs': SERVER }, defer);
  const start = async (entry, cwd = scratchFolder(defer)) => {
    writeFileSync(join(project, file), JSON.stringify({ mcpServers: { a: entry } }));
    const { spec } = new Config({ path: join(project, file) }).server('a');
    const { call, trace, connection } = await connect(['--demo'], {
      ...spec,
      cwd: spec.cwd ?? cwd,
    });
    const [problem] = trace.history.problems.ofRule('host-working-folder');
    return { answer: textOf(await call('go')), problem, connection };
  };
  const entry = { command: process.execPath, args: [join(project, '我的 项目', 's.mjs')] };
  const { answer, problem, connection } = await start(entry, join(project, '我的 项目'));
  expect([answer, problem.detail]).toEqual([
    'KEY=1',
    expect.stringContaining('s.mjs:3 opens .env'),
  ]);

  const { text } = hostEntry(hostNamed(connection.state.spec.origin.host), connection, {
    isTapped: false,
  });
  for (const fixed of [FIXES[file](entry, problem.fix), JSON.parse(text).mcpServers.a])
    expect(await start(fixed)).toMatchObject({ answer: 'KEY=1', problem: undefined });
});
