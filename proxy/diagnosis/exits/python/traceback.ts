import { dirname, resolve } from 'node:path';
import { entryFileOf, workingFolderOf } from '@/proxy/launch/entry-file';
import { pythonProjectOf } from '@/proxy/launch/python-project';
import type { FailedStart } from '../hint';

export interface ServerPaths {
  /** The server's own file, if the command names it. */
  entry: string | undefined;
  /** The first folder of the import path: the file's, or the working folder for `python -m`. */
  folder: string;
  project: string;
}

export function serverPathsOf({ launch }: FailedStart): ServerPaths {
  const [entry, cwd] = [entryFileOf(launch, /\.py$/i), workingFolderOf(launch)];
  const folder = entry ? dirname(entry) : cwd;
  return { entry, folder, project: pythonProjectOf(folder, cwd) };
}

/** The files of the traceback, outermost first. */
export function tracebackFiles({ output, launch }: FailedStart): string[] {
  return Array.from(output.matchAll(/File "([^"<]+)", line \d/g), ([, file = '']) =>
    resolve(workingFolderOf(launch), file),
  );
}

export function isLibrary(path: string): boolean {
  return /[\\/](?:(?:site|dist)-packages|lib[\\/]python\d[\d.]*)(?:[\\/]|$)/.test(path);
}
