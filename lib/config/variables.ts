import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { Host, VariableForm } from './host';

export interface VariableSources {
  env: Partial<Record<string, string>>;
  workspaceFolder: string;
  userHome: string;
  pathSeparator: string;
  /** The value of `${input:ID}`. */
  input: (id: string) => string;
  /** The text of a file that the config names. */
  readFile: (path: string) => string;
}

/** Matches a variable in the syntax of any host. */
const VARIABLE = /\$\{[^{}]+\}|\{(?:env|file):[^{}]+\}|\$[a-z_]\w*/gi;

/** Group 1 is the name and group 2 the default. If two forms match, the earlier one wins. */
const FORMS: [VariableForm, RegExp][] = [
  [
    '${workspaceFolder}',
    /^\$\{(workspace(?:Root|Folder|FolderBasename)|cwd|userHome|pathSeparator|\/)\}$/,
  ],
  ['${input:ID}', /^\$\{input:(.+)\}$/],
  ['${env:NAME}', /^\$\{env:([\w().-]+)\}$/],
  ['${NAME}', /^\$\{([\w().-]+)\}$/],
  ['${NAME:-default}', /^\$\{(?:env:)?([\w().-]+):-(.*)\}$/],
  ['$NAME', /^\$(\w+)$/],
  ['{env:NAME}', /^\{env:(.+)\}$/],
  ['{file:PATH}', /^\{file:(.+)\}$/],
];

/** VS Code takes these from its settings, its commands or the open editor. */
const EDITOR_ONLY = /^\$\{(?:(?:config|command|workspaceFolder):|file|relativeFile)/;

interface Variable {
  form: VariableForm;
  name: string;
  fallback?: string;
}

/** If the host is unknown, every form except a bare `$NAME` is a variable. */
function readVariable(token: string, host: Host | undefined): Variable | undefined {
  for (const [form, pattern] of FORMS) {
    const [, name, fallback] = pattern.exec(token) ?? [];
    if (name && (host?.variables.includes(form) ?? form !== '$NAME'))
      return { form, name, fallback };
  }
  return undefined;
}

/** The variables in a text that a host would fill in. */
export function variablesIn(text: string, host: Host | undefined): Variable[] {
  return (text.match(VARIABLE) ?? []).flatMap((token) => readVariable(token, host) ?? []);
}

/** Expands the variables of one entry as its host would, and notes results that may surprise. */
export class Expander {
  readonly notes = new Set<string>();
  /** The environment variable references that were expanded, such as `${env:KEY}`. */
  readonly expanded = new Set<string>();

  constructor(
    private readonly host: Host | undefined,
    private readonly sources: VariableSources,
  ) {}

  /** `place` is the key that holds the text, such as `args` or `env.KEY`. */
  expand(text: string, place: string): string {
    const { host } = this;
    const expandsTwice = host?.expandsTwice === true && /^(?:env|headers)\./.test(place);
    const once = text.replace(VARIABLE, (token, index: number) => {
      const value = this.valueOf(token, place);
      if (value === undefined && !expandsTwice)
        this.noteUnexpanded(token, text.slice(0, index), place);
      return value ?? token;
    });
    if (!expandsTwice) return once;
    const twice = once.replace(VARIABLE, (token, index: number) => {
      if (once[index - 1] === '\\' || !token.startsWith('$')) return token;
      this.notes.add(
        msg`In ${place}, ${host.name} reads ${describeToken(token, once.slice(0, index))} as a variable that is not set, and leaves it out. Set the variable, or write \\\\$ for a dollar sign.`,
      );
      return '';
    });
    return twice.replaceAll('\\$', '$');
  }

  /** Undefined if the host leaves the text as it is. */
  private valueOf(token: string, place: string): string | undefined {
    const { host, sources } = this;
    const variable = readVariable(token, host);
    if (!variable) return this.valueOfUnknown(token, place);
    const { form, name, fallback } = variable;
    if (form === '${workspaceFolder}') return editorValue(name, sources);
    if (form === '${input:ID}') return sources.input(name);
    if (form === '{file:PATH}') return sources.readFile(name).trim();

    const value = environmentValue(name, sources);
    if (value !== undefined) this.expanded.add(token);
    if (fallback !== undefined) return value || fallback;
    if (value !== undefined || host?.unset === 'text') return value;
    if (!host?.unset) throw unsetError(name);
    this.notes.add(
      msg`In ${place}, the variable ${name} is not set, so ${host.name} leaves it empty. Set it in the environment.`,
    );
    return '';
  }

  private valueOfUnknown(token: string, place: string): string | undefined {
    const { host } = this;
    const needsHost = host
      ? host.variables.includes('${input:ID}') && EDITOR_ONLY.test(token)
      : token.startsWith('${');
    if (needsHost)
      throw new InputError(msg`Only its host can fill in ${token}. Write the value in its place.`);
    const inner = token.slice(1);
    if (!host || !token.startsWith('${') || !readVariable(inner, host)) return undefined;
    this.notes.add(
      msg`In ${place}, ${host.name} fills in ${inner} and keeps the $ before it. Remove the $.`,
    );
    return `$${this.valueOf(inner, place) ?? inner}`;
  }

  private noteUnexpanded(token: string, before: string, place: string): void {
    const { host } = this;
    // A dollar sign is common in passwords and in scripts for a shell.
    if (!host || (/^\$\w/.test(token) && !isPlainVariable(token, before))) return;
    const name = /^\$?\{?(?:env:)?([A-Z_][A-Z\d_]*)\b/.exec(token)?.[1];
    const form = host.variables.find((known) => known.includes('NAME'));
    const instead = name && form ? form.replace('NAME', name) : msg`the value`;
    this.notes.add(
      readVariable(token, host)
        ? msg`In ${place}, the variable ${token} is not set, so ${host.name} passes it on as text. Set it in the environment.`
        : msg`In ${place}, ${host.name} does not fill in ${withoutDefault(token)}, and passes it on as text. Write ${instead} in its place.`,
    );
  }
}

function isPlainVariable(token: string, before: string): boolean {
  return /^\$[A-Z_][A-Z\d_]*$/.test(token) && /^(?:|Bearer |--[\w-]+=)$/.test(before);
}

/** The text after a `$` in the middle of a value may be part of a password, so it is not shown. */
function describeToken(token: string, before: string): string {
  return token.startsWith('${') || isPlainVariable(token, before)
    ? token
    : msg`a $ and the word after it`;
}

/** A default may be a secret. */
function withoutDefault(token: string): string {
  return token.replace(/:-.*/, ':-…}');
}

function editorValue(name: string, sources: VariableSources): string {
  const { workspaceFolder, userHome, pathSeparator } = sources;
  if (name === 'userHome') return userHome;
  if (name === 'pathSeparator' || name === '/') return pathSeparator;
  if (name === 'workspaceFolderBasename') return workspaceFolder.split(pathSeparator).at(-1) ?? '';
  return workspaceFolder;
}

export function environmentValue(name: string, { env }: VariableSources): string | undefined {
  return Object.hasOwn(env, name) ? env[name] : undefined;
}

export function unsetError(name: string): InputError {
  return new InputError(
    msg`It uses the variable ${name}, which is not set. Set it in the environment.`,
  );
}
