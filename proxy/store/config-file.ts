import { homedir } from 'node:os';
import { basename, dirname, resolve, sep } from 'node:path';
import { parse as parseEnvFile } from 'dotenv';
import { readConfig, type ConfigEntry } from '@/lib/config/config';
import { readEntry } from '@/lib/config/entry';
import { hostOfFile } from '@/lib/config/hosts';
import { InputError } from '@/lib/errors';
import type { ServerSpec } from '@/lib/target/spec';
import { didYouMean } from '@/lib/text/near-match';
import { readTextFile } from './text-file';

export interface ConfiguredServer {
  spec: ServerSpec;
  notes: string[];
}

/** The server of that name in a host's config, or its only one. */
export function serverInConfig(
  path: string,
  name: string | undefined,
  inputs: Record<string, string> = {},
): ConfiguredServer {
  const entries = readConfig(readTextFile(path), path, process.cwd());
  const chosen = choose(entries, path, name);
  const about = `${chosen.place}: The server "${chosen.name}":`;
  try {
    const { spec, notes } = configure(chosen, resolve(path), inputs);
    return { spec, notes: notes.map((note) => `${about} ${note}`) };
  } catch (error) {
    if (error instanceof InputError) error.message = `${about} ${error.message}`;
    throw error;
  }
}

function choose(entries: ConfigEntry[], path: string, name: string | undefined): ConfigEntry {
  const names = entries.map((entry) => entry.name);
  const chosen =
    name === undefined && names.length === 1
      ? entries[0]
      : entries.find((entry) => entry.name === name);
  if (chosen) return chosen;
  if (names.length === 0)
    throw new InputError(
      `${path} names no server. A config has them under "mcpServers" or "servers".`,
    );
  const fault =
    name === undefined
      ? `${path} has several servers.`
      : `${path} has no server "${name}".${didYouMean(name, names)}`;
  throw new InputError(`${fault} Pick one with --server: ${names.join(', ')}.`);
}

function configure(
  { entry }: ConfigEntry,
  path: string,
  inputs: Record<string, string>,
): ConfiguredServer {
  const host = hostOfFile(path);
  const project = host && projectOf(path);
  const workspaceFolder = project ?? (host ? process.cwd() : dirname(path));
  const around = {
    env: process.env,
    inputs,
    workspaceFolder,
    userHome: homedir(),
    pathSeparator: sep,
  };
  const { spec, envFile, notes } = readEntry(entry, host, around);
  if (spec.target.kind === 'url') return { spec, notes };

  const fromFile = envFile && parseEnvFile(readTextFile(resolve(workspaceFolder, envFile)));
  const env = fromFile ? { ...fromFile, ...spec.env } : spec.env;
  // A host starts a project's servers in that project.
  const cwd = project && !spec.cwd?.startsWith('~') ? resolve(project, spec.cwd ?? '.') : spec.cwd;
  return { spec: { ...spec, env, cwd }, notes };
}

/** The project that a file such as `.mcp.json` or `.vscode/mcp.json` belongs to. */
function projectOf(path: string): string | undefined {
  const hidden = [path, dirname(path)].find((part) => basename(part).startsWith('.'));
  return hidden && dirname(hidden) !== homedir() ? dirname(hidden) : undefined;
}
