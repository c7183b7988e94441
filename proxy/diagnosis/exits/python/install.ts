import { existsSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { nearestWith } from '@/proxy/io/paths';
import { programOf } from '@/proxy/launch/entry-file';
import { interpreterIn } from '@/proxy/launch/python-project';
import { typed, type FailedStart } from '../hint';
import type { PythonFacts } from './interpreter';
import { hasInlineMetadata } from './project-files';
import { placeOf } from './traceback';

/** How to install a requirement, such as `mcp<2`, for the server. The text follows "To …, ". */
export function howToInstall(
  requirement: string,
  python: PythonFacts,
  failed: FailedStart,
): string {
  const { entry, folder } = placeOf(failed);
  const { args } = failed.launch;
  const program = programOf(failed.launch);
  const extra = typed('--with', requirement);
  if (program === 'uvx') return `put this after uvx in the command: ${extra}`;
  if (program === 'uv' && entry && hasInlineMetadata(entry))
    return `run: ${typed('uv', 'add', '--script', entry, requirement)}`;

  const project = nearestWith(folder, 'pyproject.toml');
  const isUvProject =
    project !== undefined &&
    existsSync(join(project, 'uv.lock')) &&
    python.executable.startsWith(project + sep);
  // uv would undo a plain install at its next sync.
  if (isUvProject) return `run: ${typed('uv', 'add', '--project', project, requirement)}`;
  if (program === 'uv' && args.includes('run'))
    return `put this after "run" in the command: ${extra}`;
  return `run: ${pipInstall([requirement], python, failed)}`;
}

export function pipInstall(words: string[], python: PythonFacts, failed: FailedStart): string {
  const { executable, hasPip, refusesPip } = python;
  if (refusesPip) {
    const venv = join(placeOf(failed).project, '.venv');
    const install = typed(interpreterIn(venv), '-m', 'pip', 'install', ...words);
    return `${typed(executable, '-m', 'venv', venv)} && ${install}`;
  }
  if (hasPip) return typed(executable, '-m', 'pip', 'install', ...words);
  // An environment with no pip is nearly always one that uv made.
  const isOfUv = existsSync(join(dirname(executable), '..', 'CACHEDIR.TAG'));
  return isOfUv
    ? typed('uv', 'pip', 'install', '--python', executable, ...words)
    : `${typed(executable, '-m', 'ensurepip')} && ${typed(executable, '-m', 'pip', 'install', ...words)}`;
}
