import { spawn, type ChildProcess } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import crossSpawn from 'cross-spawn';
import which from 'which';

const WINDOWS = process.platform === 'win32';

export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  env: Record<string, string | undefined>;
}

export interface ProcessEnd {
  exitCode?: number;
  signal?: string;
  /** It exited before we sent any signal, so its exit code is meaningful. */
  exitedByItself?: boolean;
  /** Set if it never started. */
  error?: Error;
}

/** On POSIX a server leads a process group of its own, so that one signal reaches its children. */
export function spawnServer(launch: Launch): ChildProcess {
  const { command, args, cwd, env } = launch;
  const options = { cwd, env: env as NodeJS.ProcessEnv, detached: !WINDOWS, windowsHide: true };
  // cross-spawn can run a .cmd file, but also passes a missing program to cmd.exe, whose error is
  // in the local code page and whose exit code looks like a server's.
  return WINDOWS && isFound(launch)
    ? crossSpawn(command, args, options)
    : spawn(command, args, options);
}

export function exitOf(child: ChildProcess): Promise<ProcessEnd> {
  return new Promise((resolve) => {
    child.on('error', (error) => {
      resolve({ error });
    });
    child.on('exit', (code, signal) => {
      resolve({ exitCode: code ?? undefined, signal: signal ?? undefined });
    });
  });
}

function isFound({ command, cwd, env }: Launch): boolean {
  const isPath = /[\\/]/.test(command);
  const program = isPath ? resolve(cwd, command) : command;
  if (isPath && existsSync(program)) return true;
  const path = cwd + delimiter + (env.PATH ?? '');
  return which.sync(program, { path, pathExt: env.PATHEXT, nothrow: true }) !== null;
}
