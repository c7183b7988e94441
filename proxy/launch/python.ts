import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import which from 'which';
import type { FileTarget, ServerSpec } from '@/lib/target/spec';
import { nearestWith } from '@/proxy/io/paths';
import { packageFile } from '@/proxy/package-info';
import type { Launch } from '@/proxy/process/spawn-server';
import type { Environment } from './environment';
import {
  dependsOnLayout,
  INLINE_METADATA,
  interpreterIn,
  nearbyInterpreter,
} from './python-project';
import { debuggingVariables } from './python-variables';

// On Windows `python3` is usually a stub that opens the Microsoft Store.
const SYSTEM_PYTHONS =
  process.platform === 'win32' ? (['python', 'py'] as const) : (['python3', 'python'] as const);

/** An unindented main guard, a call such as `mcp.run()` or `asyncio.run(main())`, or a loop over stdin. */
const RUNS_ITSELF =
  /^(?:if\b.*__main__|[\w.]+(?:\(\))?\.run\w*\(|(?:main|serve|run)\(|for\b.*\bstdin\b|while\b.*(?:\r?\n[ \t].*){0,3}\bstdin\b)/m;

/** Runs `python FILE` if that can work, and otherwise runs the file through `serve_object.py`. */
export function pythonLaunch(
  { path, object, args }: FileTarget,
  { cwd, env }: Pick<Launch, 'cwd' | 'env'>,
  spec: ServerSpec,
): Launch {
  const source = readFileSync(path, 'utf8');
  const runsItself = object === undefined && RUNS_ITSELF.test(source);
  const script =
    runsItself && !dependsOnLayout(path, source, cwd)
      ? [path]
      : [packageFile('dist/serve_object.py'), path, runsItself ? '__main__' : (object ?? '-')];
  const [command, ...before] = findPython(path, source, env);
  const added = debuggingVariables(source, pathOf(command, env), spec);
  return { command, args: [...before, ...script, ...args], cwd, env: { ...added, ...env } };
}

function findPython(file: string, source: string, env: Environment): [string, ...string[]] {
  // A clean environment changes what the server sees, and not which Python runs it.
  const active = env.VIRTUAL_ENV ?? process.env.VIRTUAL_ENV;
  if (active && existsSync(interpreterIn(active))) return [interpreterIn(active)];

  const isOnPath = (program: string): boolean => pathOf(program, env) !== undefined;
  // A script that lists its own dependencies does not expect them in the project around it.
  if (INLINE_METADATA.test(source) && isOnPath('uv'))
    return ['uv', 'run', '--no-project', '--with-requirements', file, 'python'];
  const nearby = nearbyInterpreter(dirname(file));
  if (nearby) return [nearby];
  const project = nearestWith(dirname(file), 'pyproject.toml');
  if (project && isOnPath('uv')) return ['uv', 'run', '--project', project, 'python'];
  return [SYSTEM_PYTHONS.find(isOnPath) ?? SYSTEM_PYTHONS[0]];
}

function pathOf(program: string, env: Environment): string | undefined {
  return which.sync(program, { path: env.PATH, nothrow: true }) ?? undefined;
}
