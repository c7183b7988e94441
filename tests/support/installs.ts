// Installs the programs that tests run against, outside the project, and keeps them for later runs.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import spawn from 'cross-spawn';
import which from 'which';
import { withLock } from '@/proxy/store/process-lock';

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'mcp-inspect-tests');
const LONGEST_INSTALL_MS = 20 * 60_000;

/** This machine lacks something that a test needs, and the tests cannot install it. */
export class Unavailable extends Error {}

/** The path of the first of these programs that is on PATH. */
export function programOnPath(names: string[], howToGet: string) {
  const path = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!path) throw new Unavailable(`${names[0]} is not on PATH. ${howToGet}`);
  return path;
}

/** Runs a program to its end, and resolves with its exit code and output. */
export async function run([command = '', ...args]: string[], options = {}) {
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const output = { stdout: '', stderr: '' };
  child.stdout?.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr?.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const [code] = await once(child, 'close');
  return { code, ...output };
}

export async function runOrThrow(words: string[], options = {}) {
  const { code, stdout, stderr } = await run(words, options);
  if (code !== 0) throw new Error(`${words.join(' ')} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

/** The folder that `install` has filled. It runs again only if `recipe` changes. */
export async function installed(
  name: string,
  recipe: unknown,
  install: (folder: string) => Promise<unknown>,
) {
  const digest = createHash('sha256').update(JSON.stringify(recipe)).digest('hex').slice(0, 8);
  const folder = join(CACHE, `${name}-${digest}`);
  const mark = join(folder, '.installed');
  mkdirSync(CACHE, { recursive: true });
  await withLock(folder, LONGEST_INSTALL_MS, async () => {
    if (existsSync(mark)) return;
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    await install(folder);
    writeFileSync(mark, '');
  });
  return folder;
}

/** A project with these packages from npm. */
export function npmProject(name: string, packages: string[], env = process.env) {
  return installed(name, packages, (cwd) => {
    writeFileSync(join(cwd, 'package.json'), '{"private":true}');
    const flags = ['--no-audit', '--no-fund', '--engine-strict=false'];
    return runOrThrow(['npm', 'install', ...flags, ...packages], { cwd, env });
  });
}

/** An environment with these packages from conda-forge. */
export function condaEnvironment(name: string, packages: string[], flags: string[] = []) {
  return installed(name, [packages, flags], (folder) => {
    const micromamba = programOnPath(['micromamba'], 'Install it from conda-forge.');
    // It refuses a folder that exists and is not an environment.
    rmSync(folder, { recursive: true });
    const create = [micromamba, 'create', '-y', '-q', '-p', folder, '-c', 'conda-forge'];
    return runOrThrow([...create, ...flags, ...packages]);
  });
}
