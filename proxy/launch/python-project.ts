import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ancestors, nearestWith } from '@/proxy/io/paths';

export const PYTHON_SDKS = ['mcp', 'fastmcp'];
export const INLINE_METADATA = /^\uFEFF?# \/\/\/ script\s*$/m;

const PROJECT_MARKS = ['pyproject.toml', 'setup.py', 'requirements.txt', '.git'];
const INTERPRETER_IN_VENV =
  process.platform === 'win32' ? join('Scripts', 'python.exe') : join('bin', 'python');
const RELATIVE_IMPORT = /^[ \t]*from[ \t]+\./m;
const ABSOLUTE_IMPORT = /^\uFEFF?[ \t]*(?:from|import)[ \t]+([\p{L}_][\p{L}\d_]*)/gmu;

/** The root of the project that a folder is in. `import_layout.py` finds it in the same way. */
export function pythonProjectOf(folder: string, cwd: string): string {
  return nearestWith(folder, ...PROJECT_MARKS) ?? (ancestors(folder).includes(cwd) ? cwd : folder);
}

export function interpreterIn(venv: string): string {
  return join(venv, INTERPRETER_IN_VENV);
}

/** The Python of the nearest `.venv` or `venv`, in this folder or above it. */
export function nearbyInterpreter(folder: string): string | undefined {
  return ancestors(folder)
    .flatMap((above) => [join(above, '.venv'), join(above, 'venv')].map(interpreterIn))
    .find(existsSync);
}

/** The top-level names that a source imports. */
export function importedNames(source: string): string[] {
  return [...new Set(Array.from(source.matchAll(ABSOLUTE_IMPORT), ([, name = '']) => name))];
}

/** Whether the file is written as part of a package, or imports from elsewhere in its project. */
export function dependsOnLayout(file: string, source: string, cwd: string): boolean {
  const folder = dirname(file);
  if (existsSync(join(folder, '__init__.py')) || RELATIVE_IMPORT.test(source)) return true;
  const holds = (home: string, name: string): boolean =>
    existsSync(join(home, name)) || existsSync(join(home, `${name}.py`));
  const project = pythonProjectOf(folder, cwd);
  const above = ancestors(folder);
  const homes = [...above.slice(1, above.indexOf(project) + 1), join(project, 'src')];
  return importedNames(source)
    .filter((name) => !PYTHON_SDKS.includes(name) && !holds(folder, name))
    .some((name) => name === basename(folder) || homes.some((home) => holds(home, name)));
}
