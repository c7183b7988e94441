import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { FileTarget } from '@/lib/target/spec';
import { nearestWith } from '@/proxy/io/paths';
import type { Launch } from '@/proxy/process/spawn-server';

export interface PlannedLaunch extends Launch {
  /** The part of `env` that we added, and that any other client has to set too. */
  addedEnv?: Record<string, string>;
}

/** Points tsx to the file's own tsconfig.json, since by default it reads the working folder's. */
export function typescriptLaunch(
  { path, args }: FileTarget,
  { cwd, env }: Pick<Launch, 'cwd' | 'env'>,
): PlannedLaunch {
  const own = nearestTsconfig(dirname(path));
  const addedEnv =
    own && !env.TSX_TSCONFIG_PATH && own !== nearestTsconfig(cwd)
      ? { TSX_TSCONFIG_PATH: own }
      : undefined;
  return {
    command: process.execPath,
    args: ['--import', tsxLoader(), path, ...args],
    cwd,
    env: { ...env, ...addedEnv },
    addedEnv,
  };
}

/** Whether tsx runs the server, through our own loader or a command such as `npx tsx`. */
export function usesTsx({ command, args }: Launch): boolean {
  return [command, ...args].some((word) => /(?:^|[\\/])tsx(?:$|[\\/@.])/.test(word));
}

function nearestTsconfig(folder: string): string | undefined {
  const home = nearestWith(folder, 'tsconfig.json');
  return home && join(home, 'tsconfig.json');
}

/** Returns a URL, because `--import` would take a Windows drive letter for a scheme. */
function tsxLoader(): string {
  return pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
}
