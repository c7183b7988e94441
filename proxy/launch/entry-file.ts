import { basename, resolve } from 'node:path';
import { statsOf } from '@/proxy/io/file-stats';
import type { Launch } from '@/proxy/process/spawn-server';

/** The folder that the server runs in. `uv --directory` changes it. */
export function workingFolderOf({ args, cwd }: Launch): string {
  return resolve(cwd, optionIn(args, '--directory') ?? '.');
}

/** The first word of the command that matches `name` and is an existing file. */
export function entryFileOf(launch: Launch, name: RegExp): string | undefined {
  return [launch.command, ...launch.args]
    .map((word) => word.replace(/(?<=\.py):\w+$/, ''))
    .filter((word) => name.test(word) && basename(word) !== 'serve_object.py')
    .map((word) => resolve(workingFolderOf(launch), word))
    .find((path) => statsOf(path)?.isFile());
}

/** The command's name, with no folder and no Windows extension. */
export function programOf({ command }: Launch): string {
  return basename(command)
    .replace(/\.(?:exe|cmd|bat)$/i, '')
    .toLowerCase();
}

function optionIn(args: string[], flag: string): string | undefined {
  return args.includes(flag)
    ? args[args.indexOf(flag) + 1]
    : args.find((word) => word.startsWith(`${flag}=`))?.slice(flag.length + 1);
}
