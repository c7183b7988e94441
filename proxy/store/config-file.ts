import { homedir } from 'node:os';
import { basename, dirname, resolve, sep } from 'node:path';
import { parse as parseEnvFile } from 'dotenv';
import { readConfig, type ConfigEntry } from '@/lib/config/config';
import { readEntry } from '@/lib/config/entry';
import { hostOfFile, type Host } from '@/lib/config/hosts';
import { MissingInputError } from '@/lib/config/variables';
import { ChoiceNeededError, InputError } from '@/lib/errors';
import type { ServerSpec } from '@/lib/target/spec';
import { didYouMean } from '@/lib/text/near-match';
import { readTextFile } from './text-file';

export interface ConfiguredServer {
  spec: ServerSpec;
  notes: string[];
}

/** A host's config, from a file or as it was pasted. */
export class Config {
  readonly entries: ConfigEntry[];
  private readonly host: Host | undefined;
  private readonly project: string | undefined;
  private readonly workspaceFolder: string;

  constructor(private readonly source: { path: string } | { text: string }) {
    const path = 'path' in source ? resolve(source.path) : undefined;
    this.entries = readConfig(
      'path' in source ? readTextFile(source.path) : source.text,
      this.name,
      process.cwd(),
    );
    this.host = path === undefined ? undefined : hostOfFile(path);
    this.project = this.host && path ? projectOf(path) : undefined;
    this.workspaceFolder = this.project ?? (path && !this.host ? dirname(path) : process.cwd());
  }

  get name(): string {
    return 'path' in this.source ? this.source.path : 'pasted';
  }

  /** The server of that name, or the only one. */
  server(name: string | undefined, inputs: Record<string, string> = {}): ConfiguredServer {
    const chosen = this.choose(name);
    const about = `${chosen.place}: The server "${chosen.name}":`;
    try {
      const { spec, notes } = this.configure(chosen, inputs);
      return { spec, notes: notes.map((note) => `${about} ${note}`) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const message = `${about} ${error.message}`;
      throw error instanceof MissingInputError
        ? new ChoiceNeededError(message, this.name)
        : new InputError(message);
    }
  }

  private choose(name: string | undefined): ConfigEntry {
    const { entries, name: source } = this;
    const names = entries.map((entry) => entry.name);
    const chosen =
      name === undefined && names.length === 1
        ? entries[0]
        : entries.find((entry) => entry.name === name);
    if (chosen) return chosen;
    if (names.length === 0)
      throw new InputError(
        `${source} names no server. A config has them under "mcpServers" or "servers". To keep a server's lists for diff, record them with --trace FILE.jsonl.`,
      );
    const fix = `Pick one with --server: ${names.join(', ')}.`;
    if (name === undefined)
      throw new ChoiceNeededError(`${source} has several servers. ${fix}`, source);
    throw new InputError(`${source} has no server "${name}".${didYouMean(name, names)} ${fix}`);
  }

  private configure({ entry }: ConfigEntry, inputs: Record<string, string>): ConfiguredServer {
    const { host, project, workspaceFolder } = this;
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
    const cwd =
      project && !spec.cwd?.startsWith('~') ? resolve(project, spec.cwd ?? '.') : spec.cwd;
    return { spec: { ...spec, env, cwd }, notes };
  }
}

/** The project that a file such as `.mcp.json` or `.vscode/mcp.json` belongs to. */
function projectOf(path: string): string | undefined {
  const hidden = [path, dirname(path)].find((part) => basename(part).startsWith('.'));
  return hidden && dirname(hidden) !== homedir() ? dirname(hidden) : undefined;
}
