import { InputError } from '@/lib/errors';
import type { Host } from './hosts';

/** What a config's variables are filled in from. */
export interface Surroundings {
  env: Partial<Record<string, string>>;
  /** The values of `${input:…}`, by id. */
  inputs: Partial<Record<string, string>>;
  workspaceFolder: string;
  userHome: string;
  pathSeparator: string;
}

export class MissingInputError extends InputError {
  constructor(id: string) {
    super(`It asks for the input "${id}". Give it with --input ${id}=VALUE.`);
  }
}

/** Fills in what the host would. For a file of no known host, that is every `${…}`. */
export function expandVariables(
  text: string,
  host: Host | undefined,
  around: Surroundings,
): string {
  if (host && !host.variable) return text;
  const pattern =
    host?.variable === '$NAME' ? /\$\{([^{}]+)\}|\$([a-z_]\w*)/gi : /\$\{([^{}]+)\}()/g;
  return text.replace(pattern, (_, braced: string | undefined, bare: string) =>
    valueOf(braced ?? bare, around),
  );
}

export function environmentValue(name: string, { env }: Surroundings): string {
  const value = Object.hasOwn(env, name) ? env[name] : undefined;
  if (value !== undefined) return value;
  throw new InputError(
    `It uses the variable ${name}, which is not set. Set it in the environment.`,
  );
}

function valueOf(expression: string, around: Surroundings): string {
  const { workspaceFolder, userHome, pathSeparator, inputs, env } = around;
  const predefined = new Map([
    ['workspaceFolder', workspaceFolder],
    ['workspaceFolderBasename', workspaceFolder.split(pathSeparator).at(-1)],
    ['userHome', userHome],
    ['pathSeparator', pathSeparator],
    ['/', pathSeparator],
  ]).get(expression);
  if (predefined !== undefined) return predefined;

  const id = /^input:(.+)/.exec(expression)?.[1];
  if (id !== undefined) {
    const given = Object.hasOwn(inputs, id) ? inputs[id] : undefined;
    if (given === undefined) throw new MissingInputError(id);
    return given;
  }
  const [, name, fallback] = /^(?:env:)?([\w().-]+?)(?::-(.*))?$/.exec(expression) ?? [];
  if (name === undefined)
    throw new InputError(
      `Only its host can fill in \${${expression}}. Write the value in its place.`,
    );
  return fallback === undefined ? environmentValue(name, around) : env[name] || fallback;
}
