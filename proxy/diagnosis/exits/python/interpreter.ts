import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import spawn from 'cross-spawn';
import { nearestWith } from '@/proxy/io/paths';
import { entryFileOf, programOf } from '@/proxy/launch/entry-file';
import { interpreterIn } from '@/proxy/launch/python-project';
import { packageFile } from '@/proxy/package-info';
import type { Launch } from '@/proxy/process/spawn-server';
import type { FailedStart } from '../hint';
import { hasInlineMetadata } from './project-files';
import { tracebackFiles } from './traceback';

const TIMEOUT_MS = 10_000;
const PYTHON = /^(?:python[\d.]*w?|py)$/;
const RUNNERS = ['uv', 'poetry', 'pdm', 'pipenv', 'conda'];

export interface ModuleFacts {
  /** The longest prefix of the dotted name that exists. */
  found?: string;
  /** The path of the top-level module or package. */
  path?: string | null;
  isStandard: boolean;
  isNamespace?: boolean;
  distribution?: { name: string; version: string } | null;
  /** The modules inside `found`. */
  children: string[];
}

/** The output of `describe_modules.py`, whose import path lacks the server's own folder. */
export interface PythonFacts {
  executable: string;
  version: string;
  hasPip: boolean;
  /** The system's package manager owns this Python (PEP 668). */
  refusesPip: boolean;
  modules: Partial<Record<string, ModuleFacts>>;
}

/** Queries a Python, by default the server's. Undefined if that Python is unknown or fails. */
export async function askPython(
  failed: FailedStart,
  modules: string[],
  python = pythonOf(failed),
): Promise<PythonFacts | undefined> {
  const [command, ...args] = python ?? [];
  if (command === undefined) return undefined;
  const child = spawn(command, [...args, packageFile('dist/describe_modules.py'), ...modules], {
    cwd: failed.launch.cwd,
    env: failed.launch.env as NodeJS.ProcessEnv,
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: TIMEOUT_MS,
    windowsHide: true,
  });
  try {
    const [printed] = await Promise.all([child.stdout && text(child.stdout), once(child, 'exit')]);
    return JSON.parse(printed?.trim().split('\n').at(-1) ?? '') as PythonFacts;
  } catch {
    return undefined;
  }
}

function pythonOf(failed: FailedStart): string[] | undefined {
  const { launch } = failed;
  const program = programOf(launch);
  if (PYTHON.test(program))
    return [launch.command, ...launch.args.slice(0, 1).filter((word) => /^-(?:\d|V:)/.test(word))];
  const throughRunner = RUNNERS.includes(program) ? runnersPython(launch) : undefined;
  if (throughRunner) return throughRunner;
  // A console script, or one that uvx or pipx starts, shows its environment in the traceback.
  const [script = launch.command] = tracebackFiles(failed);
  const venv = nearestWith(join(script, '..'), 'pyvenv.cfg');
  return venv && existsSync(interpreterIn(venv)) ? [interpreterIn(venv)] : undefined;
}

/** The runner's command line, such as `uv run`, with `python` in place of the server. */
function runnersPython(launch: Launch): string[] | undefined {
  const { command, args } = launch;
  const end = args.findIndex(
    (word, index) =>
      PYTHON.test(word) ||
      ['-m', '--script'].includes(word) ||
      (/\.py$/i.test(word) && args[index - 1] !== '--with-requirements'),
  );
  const before = args.slice(0, Math.max(end, 0));
  // In `uv run mcp run server.py`, the file is the argument of another program.
  if (before.filter((word) => word === 'run').length !== 1 || before.includes('tool'))
    return undefined;
  const file = entryFileOf(launch, /\.py$/i);
  const isScript = programOf(launch) === 'uv' && !PYTHON.test(args[end] ?? '');
  const own =
    isScript && file && hasInlineMetadata(file)
      ? ['--no-project', '--with-requirements', file]
      : [];
  return [command, ...before, ...own, 'python'];
}
