// PowerShell removes the first -- when it runs a script, and npm installs commands as scripts.
import type { Command } from 'commander';
import which from 'which';
import { InputError } from '@/lib/errors';
import { localize, msg } from '@/lib/i18n/text';
import { isFileOrUrl } from '@/lib/target/target';
import { nearMatch } from '@/lib/text/near-match';
import { quoted } from '@/lib/text/plain';
import { COMMAND_GOES_LAST } from './separator-advice';
import { tell } from './terminal';

/** What a command takes after its target. */
export interface Operands {
  /** The names of the required operands. */
  required: string[];
  /** The maximum number of operands, including the required ones. */
  most: number;
  /** Whether a word looks like an optional operand. */
  isOptional: (word: string) => boolean;
}

const RUNTIME =
  /^(?:node|npx|npm|pnpm|yarn|tsx|bunx?|deno|uvx?|py|python[\d.]*|pipx|poetry|conda|fastmcp|mcp|go|java|dotnet|cargo|docker|podman|cmd|wsl)(?:\.exe|\.cmd)?$/i;
const PATH = /^(?:[.~\\/]|[a-z]:[\\/])/i;

/**
 * Restores the -- before a server's command, as in `list node s.js`, if that is unambiguous. Throws
 * if the last words could be meant for either mcp-inspect or the server.
 */
export function restoreSeparator(command: Command, argv: string[], operands: Operands): string[] {
  const found = findProgram(command, argv, operands);
  if (!found) return argv;
  const { index, before } = found;
  const [program = '', ...args] = argv.slice(index);
  const [first = program] = before;
  // A target with spaces is a whole command in quotes, unless it is a program's path.
  if (isFileOrUrl(first) || (/\s/.test(first) && !isProgram(first))) return argv;

  const ourArgumentsStart = args.findIndex((_, start) =>
    areOurArguments(args.slice(start), command, operands),
  );
  const isValidAsGiven =
    before.length === operands.required.length && (args.length === 0 || ourArgumentsStart === 0);
  if (operands.required.length === 0) {
    if (isValidAsGiven) return argv;
  } else if (PATH.test(first) || (isValidAsGiven && isProgram(first))) {
    return argv;
  } else if (!RUNTIME.test(program) && !(/[\\/]/.test(program) && isProgram(program))) {
    // The word may be a tool's name or a part of a value: `call sevrer reboot` must not reboot.
    if (isProgram(program) && !isProgram(first))
      tell(localize(`${msg`${quoted(first)} is treated as the server.`} ${COMMAND_GOES_LAST}`));
    return argv;
  }
  if (ourArgumentsStart < 0) return argv.toSpliced(index, 0, '--');
  throw new InputError(
    `${msg`${quoted(args[ourArgumentsStart] ?? '')} may be meant for mcp-inspect or for the server.`} ${COMMAND_GOES_LAST}`,
  );
}

/** The first word that is neither an option of ours nor an operand, and the operands before it. */
function findProgram(
  command: Command,
  argv: string[],
  { required, most, isOptional }: Operands,
): { index: number; before: string[] } | undefined {
  // A -- before a flag, as in `npm start -- --stdio`, may be the server's own.
  if (argv.includes('--') && !argv[argv.indexOf('--') + 1]?.startsWith('-')) return undefined;
  const before: string[] = [];
  for (let index = 0; index < argv.length;) {
    const word = argv[index] ?? '';
    if (/^--(?:demo|config)\b/.test(word)) return undefined;
    const length = optionLength(word, command);
    if (length > 0) index += length;
    else if (/^-./.test(word)) return undefined;
    else if (before.length < required.length || (before.length < most && isOptional(word)))
      before.push(argv[index++] ?? '');
    else return { index, before };
  }
  return undefined;
}

/** Whether each word is an option of ours, its value, or an optional operand. */
function areOurArguments(words: string[], command: Command, operands: Operands): boolean {
  const [word] = words;
  if (word === undefined) return true;
  const length =
    optionLength(word, command) || Number(!/^-./.test(word) && operands.isOptional(word));
  return length > 0 && areOurArguments(words.slice(length), command, operands);
}

/** How many words an option of ours takes up. Typos count, so that no server gets `--strcit`. */
function optionLength(word: string, { options }: Command): number {
  const [flag = '', value] = word.split('=');
  if (flag === '-h' || flag === '--help') return 1;
  const longFlags = options.flatMap(({ long }) => long ?? []);
  // Too many options of servers, such as --log and --flag, look like typos of --lang.
  const mistypable = longFlags.filter((long) => long !== '--lang');
  const meant =
    flag.startsWith('--') && !longFlags.includes(flag) ? nearMatch(flag, mistypable) : flag;
  const option = meant && options.find(({ long, short }) => meant === long || meant === short);
  if (!option) return 0;
  return option.required && value === undefined ? 2 : 1;
}

function isProgram(word: string): boolean {
  return which.sync(word, { nothrow: true }) !== null;
}
