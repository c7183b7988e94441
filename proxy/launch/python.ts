import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import type { FileTarget, ServerSpec } from '@/lib/target/spec';
import { packageFile } from '@/proxy/package-info';
import type { Launch } from '@/proxy/transports/server-process';
import type { Environment } from './environment';
import { ancestors } from './paths';

const WINDOWS = process.platform === 'win32';
const INTERPRETER_IN_VENV = WINDOWS ? join('Scripts', 'python.exe') : join('bin', 'python');
// On Windows `python3` is usually a stub that opens the Microsoft Store.
const SYSTEM_PYTHONS = WINDOWS ? (['python', 'py'] as const) : (['python3', 'python'] as const);

const INLINE_METADATA = /^\uFEFF?# \/\/\/ script\s*$/m;
/** An unindented main guard, or a call such as `mcp.run()` or `asyncio.run(main())`. */
const RUNS_ITSELF = /^(?:if\b.*__main__|[\w.]+\.run\w*\(|main\()/m;

// Prints reach History when they happen, and Chinese tracebacks are legible on Windows.
const DEBUGGING_DEFAULTS = { PYTHONUNBUFFERED: '1', PYTHONIOENCODING: 'utf-8' };

export function pythonLaunch(
  { path, object, args }: FileTarget,
  { cwd, env }: Pick<Launch, 'cwd' | 'env'>,
  { cleanEnv }: ServerSpec,
): Launch {
  const source = readFileSync(path, 'utf8');
  const runsItself = object === undefined && RUNS_ITSELF.test(source);
  // Relative imports work only if the file is loaded as a module of its package.
  const isInPackage = existsSync(join(dirname(path), '__init__.py'));
  const script =
    runsItself && !isInPackage
      ? [path]
      : [packageFile('dist/serve_object.py'), path, runsItself ? '__main__' : (object ?? '-')];
  const [command, ...before] = findPython(path, source, env);
  return {
    command,
    args: [...before, ...script, ...args],
    cwd,
    env: cleanEnv ? env : { ...DEBUGGING_DEFAULTS, ...env },
  };
}

function findPython(file: string, source: string, env: Environment): [string, ...string[]] {
  const folders = ancestors(dirname(file));
  const nearby = folders.flatMap((folder) => [join(folder, '.venv'), join(folder, 'venv')]);
  // A clean environment changes what the server sees, and not which Python runs it.
  const active = env.VIRTUAL_ENV ?? process.env.VIRTUAL_ENV;
  const interpreter = [...(active ? [active] : []), ...nearby]
    .map((venv) => join(venv, INTERPRETER_IN_VENV))
    .find(existsSync);
  if (interpreter) return [interpreter];

  const isOnPath = (program: string): boolean =>
    which.sync(program, { path: env.PATH, nothrow: true }) !== null;
  if (isOnPath('uv')) {
    if (INLINE_METADATA.test(source))
      return ['uv', 'run', '--no-project', '--with-requirements', file, 'python'];
    const project = folders.find((folder) => existsSync(join(folder, 'pyproject.toml')));
    if (project) return ['uv', 'run', '--project', project, 'python'];
  }
  return [SYSTEM_PYTHONS.find(isOnPath) ?? SYSTEM_PYTHONS[0]];
}
