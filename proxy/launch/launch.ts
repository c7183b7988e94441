import { resolve } from 'node:path';
import { DiagnosedError } from '@/lib/diagnosis';
import type { ProcessTarget, ServerSpec } from '@/lib/target/spec';
import { statsOf } from '@/proxy/io/file-stats';
import { expandHome, fullPath } from '@/proxy/io/paths';
import { packageFile } from '@/proxy/package-info';
import { childEnvironment } from './environment';
import { pythonLaunch } from './python';
import { diagnoseMissingDirectory, diagnoseMissingFile } from './start-failures';
import { typescriptLaunch, type PlannedLaunch } from './typescript';

/** Chooses the command for a target. Throws a diagnosis if its file or directory is missing. */
export function planLaunch(target: ProcessTarget, spec: ServerSpec): PlannedLaunch {
  const cwd = fullPath(spec.cwd ?? '.');
  if (!statsOf(cwd)?.isDirectory()) {
    throw new DiagnosedError(diagnoseMissingDirectory(cwd));
  }
  const place = { cwd, env: childEnvironment(spec) };
  if (target.kind === 'command')
    return { command: expandHome(target.command), args: target.args, ...place };
  if (target.kind === 'demo')
    return { command: process.execPath, args: [packageFile('dist/demo.js')], ...place };

  const file = resolve(cwd, expandHome(target.path));
  if (!statsOf(file)?.isFile()) {
    throw new DiagnosedError(diagnoseMissingFile(file));
  }
  if (/\.py$/i.test(file)) return pythonLaunch({ ...target, path: file }, place, spec);
  if (/ts$/i.test(file)) return typescriptLaunch({ ...target, path: file }, place);
  return { command: process.execPath, args: [file, ...target.args], ...place };
}
