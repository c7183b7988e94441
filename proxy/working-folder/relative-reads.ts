import { isAbsolute } from 'node:path';
import { LineIndex } from '@/lib/text/line-index';

/** A file that a server's source looks for in its working folder. */
export interface RelativeRead {
  file: string;
  source: string;
  line: number;
}

const NAME = 'r?["\'`]([^"\'`\\n*]{1,200})["\'`]';
/** The start of a call that takes a path. After `/` or `,`, it is only part of a longer path. */
const READER = String.raw`(?<![/,] ?|require\.|meta\.)\b(?:${[
  'open|Path|abspath|exists|isfile|load_dotenv|dotenv_values|connect|read_csv',
  'readFile(?:Sync)?|existsSync|createReadStream|loadEnvFile|Database|resolve',
].join('|')})\(\s*`;
const CONSTANT = new RegExp(String.raw`\b(\w+) = ${NAME};?$`, 'gm');

/**
 * The first group is the file, by default `.env`. A bare `load_dotenv()` is not here: python-dotenv
 * looks beside the file that calls it.
 */
const READS = [
  new RegExp(READER + NAME, 'g'),
  new RegExp(String.raw`\b(?:env_file|dotenv_path)\s*=\s*${NAME}`, 'g'),
  new RegExp(String.raw`\bconfig\(\{[^}]{0,200}\bpath:\s*${NAME}`, 'g'),
  new RegExp(String.raw`cwd\(\)\s*[,/]\s*${NAME}`, 'g'),
  /["']dotenv\/config["']|\bloadEnvFile\(\)|\busecwd\s*=\s*True/g,
];
const DOTENV_IMPORT = /["']dotenv["']/;
const DOTENV_CALL = /(?:\bdotenv\.|["']dotenv["']\)\.|^)config\((?:\{(?![^}]{0,200}\bpath\b)|\))/gm;

export function relativeReads(source: string, text: string): RelativeRead[] {
  const code = withConstants(text.replace(/^[ \t]*(?:#|\/\/|\/?\*).*/gm, ''));
  const lines = new LineIndex(code);
  return [...READS, ...(DOTENV_IMPORT.test(code) ? [DOTENV_CALL] : [])]
    .flatMap((pattern) => [...code.matchAll(pattern)])
    .map(({ 1: file = '.env', index }) => ({ file, source, line: lines.lineAt(index) }))
    .filter(({ file }) => !isAbsolute(file) && !/^[\\/]/.test(file));
}

/** Turns `open(FILE)` into `open("a.txt")`, given `FILE = "a.txt"`. */
function withConstants(code: string): string {
  const values = new Map(Array.from(code.matchAll(CONSTANT), ([, name, value]) => [name, value]));
  return code.replace(/(?<=\()\w+(?=[,)])/g, (name) => {
    const value = values.get(name);
    return value === undefined ? name : `"${value}"`;
  });
}
