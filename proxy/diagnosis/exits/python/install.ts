import { existsSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { msg } from '@/lib/i18n/text';
import { nearestWith } from '@/proxy/io/paths';
import { programOf } from '@/proxy/launch/entry-file';
import { interpreterIn } from '@/proxy/launch/python-project';
import { commandLine, type FailedStart } from '../hint';
import type { PythonFacts } from './interpreter';
import { hasInlineMetadata } from './project-files';
import { serverPathsOf } from './traceback';

/** How to install a requirement, such as `mcp<2`, for the server. The text follows "To …, ". */
export function howToInstall(
  requirement: string,
  python: PythonFacts,
  failed: FailedStart,
): string {
  const { entry, folder } = serverPathsOf(failed);
  const { args } = failed.launch;
  const program = programOf(failed.launch);
  const extra = commandLine('--with', requirement);
  if (program === 'uvx') return msg`put this after uvx in the command: ${extra}`;
  if (program === 'uv' && entry && hasInlineMetadata(entry))
    return msg`run: ${commandLine('uv', 'add', '--script', entry, requirement)}`;

  const project = nearestWith(folder, 'pyproject.toml');
  const isUvProject =
    project !== undefined &&
    existsSync(join(project, 'uv.lock')) &&
    python.executable.startsWith(project + sep);
  // uv would undo a plain install at its next sync.
  if (isUvProject) return msg`run: ${commandLine('uv', 'add', '--project', project, requirement)}`;
  if (program === 'uv' && args.includes('run'))
    return msg`put this after "run" in the command: ${extra}`;
  return msg`run: ${pipInstall([requirement], python, failed)}`;
}

export function pipInstall(words: string[], python: PythonFacts, failed: FailedStart): string {
  const { executable, hasPip, refusesPip } = python;
  if (refusesPip) {
    const venv = join(serverPathsOf(failed).project, '.venv');
    const install = commandLine(interpreterIn(venv), '-m', 'pip', 'install', ...words);
    return `${commandLine(executable, '-m', 'venv', venv)} && ${install}`;
  }
  if (hasPip) return commandLine(executable, '-m', 'pip', 'install', ...words);
  // An environment with no pip is nearly always one that uv made.
  const isMadeByUv = existsSync(join(dirname(executable), '..', 'CACHEDIR.TAG'));
  return isMadeByUv
    ? commandLine('uv', 'pip', 'install', '--python', executable, ...words)
    : `${commandLine(executable, '-m', 'ensurepip')} && ${commandLine(executable, '-m', 'pip', 'install', ...words)}`;
}
