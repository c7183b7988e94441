import { homedir } from 'node:os';
import { dirname, resolve, sep } from 'node:path';
import { parse as parseEnvFile } from 'dotenv';
import { readConfig, type ConfigEntry } from '@/lib/config/config';
import { readEntry } from '@/lib/config/entry';
import type { Host } from '@/lib/config/host';
import { hostOfFile } from '@/lib/config/hosts';
import {
  checkAnswer,
  MissingInputError,
  promptFor,
  promptsOf,
  type InputPrompt,
} from '@/lib/config/inputs';
import { ChoiceNeededError, InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { Json } from '@/lib/json/value';
import type { ServerSpec } from '@/lib/target/spec';
import { didYouMean } from '@/lib/text/near-match';
import { expandHome } from '@/proxy/io/paths';
import { readTextFile } from '@/proxy/io/text-file';
import { folderFault } from '@/proxy/working-folder/folder-fault';
import { projectOf } from './config-places';

export interface ConfiguredServer {
  spec: ServerSpec;
  notes: string[];
}

/** A host's config, from a file or as it was pasted. */
export class Config {
  readonly entries: ConfigEntry[];
  readonly host: Host | undefined;
  private readonly declaredInputs: Json[];
  private readonly folder: string;
  private readonly project: string | undefined;
  private readonly workspaceFolder: string;

  constructor(private readonly source: { path: string } | { text: string }) {
    const path = 'path' in source ? resolve(source.path) : undefined;
    const text = 'path' in source ? readTextFile(source.path) : source.text;
    const { entries, inputs, host } = readConfig(text, this.name, process.cwd());
    this.entries = entries;
    this.declaredInputs = inputs;
    this.host = (path === undefined ? undefined : hostOfFile(path)) ?? host;
    this.folder = path === undefined ? process.cwd() : dirname(path);
    this.project = this.host && path ? projectOf(path, this.host) : undefined;
    this.workspaceFolder = this.project ?? (this.host ? process.cwd() : this.folder);
  }

  get name(): string {
    return 'path' in this.source ? this.source.path : 'pasted';
  }

  promptsOf({ entry }: ConfigEntry): InputPrompt[] {
    return promptsOf(entry, this.declaredInputs, this.host);
  }

  /** The named server, or the only one, with the faults that its host would have with the entry. */
  server(...choice: Parameters<Config['fillIn']>): ConfiguredServer {
    const { spec, notes } = this.fillIn(...choice);
    const { origin } = spec;
    const fault =
      this.host && folderFault(spec, this.host, { isOfProject: this.project !== undefined });
    if (!fault || !origin) return { spec, notes };
    return {
      spec: { ...spec, origin: { ...origin, faults: [...(origin.faults ?? []), fault] } },
      notes,
    };
  }

  /**
   * Like `server`, but does not read the server's source. A missing input takes its default, unless
   * `canBeAsked` is set: then it throws, so that the user is asked.
   */
  fillIn(
    name: string | undefined,
    inputs: Record<string, string> = {},
    { canBeAsked = false } = {},
  ): ConfiguredServer {
    const chosen = this.choose(name);
    const about = (text: string): string =>
      msg`${chosen.place}: The server "${chosen.name}": ${text}`;
    const defaulted = new Set<string>();
    const input = (id: string): string => {
      const prompt = promptFor(id, this.declaredInputs);
      if (Object.hasOwn(inputs, id)) return checkAnswer(prompt, inputs[id] ?? '');
      if (canBeAsked || prompt.default === undefined) throw new MissingInputError(prompt);
      defaulted.add(
        msg`The input "${id}" uses its default. For another value, add --input ${id}=VALUE.`,
      );
      return prompt.default;
    };
    try {
      const passwords: string[] = [];
      const { spec, notes } = this.configure(chosen, (id) => {
        const value = input(id);
        if (value !== '' && promptFor(id, this.declaredInputs).isPassword) passwords.push(value);
        return value;
      });
      if (spec.origin && passwords.length > 0) spec.origin.passwords = passwords;
      return { spec, notes: [...defaulted, ...notes].map(about) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const message = about(error.message);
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
        msg`${source} names no server. A config has them under "mcpServers" or "servers". To keep a server's lists for diff, record them with --trace FILE.jsonl.`,
      );
    const fix = msg`Pick one with --server: ${names.join(', ')}.`;
    if (name === undefined)
      throw new ChoiceNeededError(msg`${source} has several servers. ${fix}`, source);
    throw new InputError(msg`${source} has no server "${name}".${didYouMean(name, names)} ${fix}`);
  }

  private configure(chosen: ConfigEntry, input: (id: string) => string): ConfiguredServer {
    const { host, project, workspaceFolder } = this;
    const { spec, origin, envFile, notes } = readEntry(chosen, host, {
      env: process.env,
      workspaceFolder,
      userHome: homedir(),
      pathSeparator: sep,
      input,
      readFile: (path) => readTextFile(resolve(this.folder, expandHome(path))),
    });
    if (spec.target.kind === 'url') return { spec: { ...spec, origin }, notes };

    const fromFile = envFile && parseEnvFile(readTextFile(resolve(workspaceFolder, envFile)));
    const env = fromFile ? { ...fromFile, ...spec.env } : spec.env;
    // A host starts a project's servers in that project.
    const cwd = project ? resolve(project, expandHome(spec.cwd ?? '.')) : spec.cwd;
    return { spec: { ...spec, env, cwd, origin }, notes };
  }
}
