import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, relative, resolve } from 'node:path';
import { parse as parseEnvFile } from 'dotenv';
import { msg } from '@/lib/i18n/text';
import { serverFileIn } from '@/lib/target/target';
import { statsOf } from '@/proxy/io/file-stats';
import { ancestors } from '@/proxy/io/paths';
import { readTextFile } from '@/proxy/io/text-file';
import { packageFile } from '@/proxy/package-info';
import { relativeReads, type RelativeRead } from './relative-reads';
import { sourceFiles } from './source-files';
import { sourceFix } from './source-fix';

/** The folder that a server must be started in, and a sentence on how that is known. */
export interface FolderNeed {
  folder: string;
  evidence: string;
  /** How the user's own code can do without the folder, if that code is the cause. */
  fixInSource?: string;
}

interface Launch {
  words: string[];
  folder: string;
  /** The names of the variables that the entry sets. */
  variables: string[];
}

/** A shell's `cd`, or an option such as uv's `--directory`, with an absolute path. */
const CHANGES_FOLDER =
  /(?:^|[\s;&])(?:cd(?: \/d)?|--directory|--cwd|--prefix|--dir|-C)[ =]["']?(?:[\\/~$]|[a-z]:)/i;
const ENV_FILE = /(?:^|[\\/])\.env[\w.]*$/;
const PYTHON_MODULE = / -m ([\w.]+)/;
const FOLDERS_ABOVE_SCRIPT = 3;

/** Each returns the file that a command looks for in its working folder, if it knows the command. */
const LOOKUPS: ((line: string, has: (file: string) => boolean) => string | false | undefined)[] = [
  // Given a script, uv looks for the project beside the script.
  (line) => /^uv run (?!.*(?:--(?:no-)?project|--with|\.py\b))/.test(line) && 'pyproject.toml',
  (line) => /^(?:poetry|pdm) run /.test(line) && 'pyproject.toml',
  (line) => /^(?:npm|pnpm|yarn) (?:-\S+ )*(?:run|start)\b/.test(line) && 'package.json',
  (line) => line.match(/^npx ([\w-]+)(?: |$)/)?.[1]?.replace(/^/, 'node_modules/.bin/'),
  (line) => /--import[ =]tsx\b/.test(line) && 'node_modules/tsx',
  (line) => /(?:-r|--require|--import)[ =]dotenv\/config/.test(line) && '.env',
  (line, has) => {
    const name = /^py[\w.]* (?:-\w )*-m (\w+)/.exec(line)?.[1];
    // An installable project may be importable from any folder.
    if (!name || has('pyproject.toml') || has('setup.py')) return undefined;
    return has(name) ? name : `${name}.py`;
  },
];

/** The working folder that a command or its source code depends on, if any. */
export function folderNeed({ words, folder, variables }: Launch): FolderNeed | undefined {
  if (CHANGES_FOLDER.test(words.join(' '))) return undefined;
  const inCommand = needOfCommand(words, folder, variables);
  if (inCommand) return { folder, evidence: inCommand };

  const sources = [...sourceFiles(scriptsOf(words, folder))];
  if (sources.some(([, text]) => /\bchdir\(/.test(text))) return undefined;
  return sources
    .flatMap(([path, text]) =>
      relativeReads(path, text).map((read) => needOfRead(read, text, folder, variables)),
    )
    .find(Boolean);
}

/** The files that a command may run, except our own tap and launcher. */
function scriptsOf(words: string[], folder: string): string[] {
  const name = PYTHON_MODULE.exec(words.join(' '))?.[1]?.replaceAll('.', '/');
  const modules = (name ? [name, `src/${name}`] : []).flatMap((path) => [
    `${path}.py`,
    `${path}/__main__.py`,
  ]);
  return [...words.flatMap((word) => serverFileIn(word) ?? []), ...modules]
    .map((file) => resolve(folder, file))
    .filter((path) => !path.startsWith(packageFile('dist')));
}

function needOfCommand(
  [command = '', ...args]: string[],
  folder: string,
  variables: string[],
): string | undefined {
  const has = (file: string): boolean => existsSync(resolve(folder, file));
  const path = [...(/[\\/]/.test(command) ? [command] : []), ...args]
    .map((word) => word.replace(/^--[\w-]+=/, ''))
    .map((word) => serverFileIn(word) ?? word)
    .find((word) => /[.\\/]/.test(word) && !isAbsolute(word) && has(word));
  if (path) return msg`The command has the relative path ${path}.`;

  const program = basename(command).replace(/\.(?:exe|cmd)$/i, '');
  const found = LOOKUPS.map((lookup) => lookup([program, ...args].join(' '), has)).find(
    (file) => file && has(file) && !(program.startsWith('py') && variables.includes('PYTHONPATH')),
  );
  return found ? msg`${program} finds ${found} in its working folder.` : undefined;
}

/** A `.env` file beside or just above the source counts too, since the server is meant to find it. */
function needOfRead(
  { file, source, line }: RelativeRead,
  sourceText: string,
  start: string,
  variables: string[],
): FolderNeed | undefined {
  const isEnv = ENV_FILE.test(file);
  const isOwn = !/[\\/](?:node_modules|site-packages)[\\/]/.test(source);
  const near = isEnv && isOwn ? ancestors(dirname(source)).slice(0, FOLDERS_ABOVE_SCRIPT) : [];
  const folder = [start, ...near].find((one) => statsOf(resolve(one, file))?.isFile());
  if (!folder || (isEnv && setsAllVariables(resolve(folder, file), variables))) return undefined;
  return {
    folder,
    evidence: msg`${relative(folder, source)}:${line} opens ${file} in its working folder.`,
    fixInSource: isOwn ? sourceFix(resolve(folder, file), source, sourceText) : undefined,
  };
}

/** Whether the entry sets every variable of the file, so that the server can do without it. */
function setsAllVariables(path: string, variables: string[]): boolean {
  try {
    return Object.keys(parseEnvFile(readTextFile(path))).every((name) => variables.includes(name));
  } catch {
    return false;
  }
}
