import { basename, delimiter, dirname, resolve } from 'node:path';
import type { Diagnosis } from '@/lib/diagnosis';
import { codeOf, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { nearMatch } from '@/lib/text/near-match';
import { namesIn } from '@/proxy/io/read-if-present';
import type { Launch } from '@/proxy/process/spawn-server';

export function diagnoseMissingDirectory(folder: string): Diagnosis {
  return {
    cause: msg`The working directory ${folder} does not exist.`,
    evidence: [],
    fix:
      suggest(basename(folder), namesIn(dirname(folder))) ??
      msg`Correct the path, or leave it out.`,
  };
}

export function diagnoseMissingFile(file: string): Diagnosis {
  return {
    cause: msg`The file ${file} does not exist.`,
    evidence: [],
    fix:
      suggest(basename(file), namesIn(dirname(file))) ??
      (/\s/.test(basename(file))
        ? msg`Check the path. If this is a command and its file, remove the quotes around them.`
        : msg`Check the path. If it has spaces, put it in quotes.`),
  };
}

export function diagnoseSpawnError(error: unknown, { command, cwd, env }: Launch): Diagnosis {
  // "spawn x ENOENT" adds nothing to the sentence that names x.
  const evidence = codeOf(error) === 'ENOENT' ? [] : [messageOf(error)];
  if (codeOf(error) === 'EACCES') {
    return {
      cause: msg`"${command}" is not executable.`,
      evidence,
      fix: msg`Name the program that runs it, as in "node server.js", or make it executable with chmod +x.`,
    };
  }
  if (codeOf(error) !== 'ENOENT') {
    return {
      cause: msg`"${command}" could not be started.`,
      evidence,
      fix: msg`Check that the same command runs in a terminal.`,
    };
  }
  if (/^\S+\s/.test(command) && !/^\S*[\\/]/.test(command)) {
    return {
      cause: msg`There is no program named "${command}".`,
      evidence,
      fix: msg`The command and its arguments arrived as one word. Remove the quotes around them.`,
    };
  }
  if (/[\\/]/.test(command)) return diagnoseMissingFile(resolve(cwd, command));
  // Suggest nothing for a two-letter name, which is always one typo away from some program.
  const programs = command.length > 2 ? (env.PATH ?? '').split(delimiter).flatMap(namesIn) : [];
  return {
    cause: msg`The program "${command}" was not found on PATH.`,
    evidence,
    fix:
      suggest(
        command,
        programs.map((name) => name.replace(/\.(?:exe|cmd|bat)$/i, '')),
      ) ?? msg`Install it, or give its full path.`,
  };
}

function suggest(typed: string, names: string[]): string | undefined {
  const match = nearMatch(typed, names);
  return match && msg`Did you mean "${match}"?`;
}
