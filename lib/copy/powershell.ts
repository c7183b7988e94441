import { inAscii } from '@/lib/text/escapes';
import { HIDDEN_RUN } from './hidden-characters';
import type { Shell } from './shell';
import type { Value } from './snippet';

/** Words that need no quotes. PowerShell itself would interpret `--`, `1kb` or `-Dx.y`. */
const BARE_WORD = /^(?:[\p{L}_/][\p{L}\p{N}_./\\:=-]{0,10000}|--?[a-z][a-z-]*)$/u;

/** Windows PowerShell 5.1 as well as PowerShell 7. */
export const POWERSHELL: Required<Shell> = {
  word(...parts) {
    const [first] = parts;
    const isBare = parts.length === 1 && typeof first === 'string' && BARE_WORD.test(first);
    return isBare ? first : powerShellString(...parts);
  },
  // Before 7.3 it drops an empty argument, and escapes neither a quote nor a final backslash.
  passes: (argument) => !/^$|"|^\S*\s.*\\$/s.test(argument),
  // 5.1 writes a question mark to a pipe for each character that is not ASCII.
  pipeFrom: (json) => `${powerShellString(inAscii(json))} |`,
};

/** PowerShell treats curly quotes as straight quotes, so they are escaped too. */
export function powerShellString(...parts: Value[]): string {
  const isLiteral = (part: Value): part is string =>
    typeof part === 'string' && !part.includes('\n') && part.search(HIDDEN_RUN) < 0;
  return parts.every(isLiteral)
    ? `'${parts.join('').replace(/['‘’‚‛]/g, '$&$&')}'`
    : `"${parts.map(withinDoubleQuotes).join('')}"`;
}

/** The comment to put above a command with these arguments, if Windows PowerShell would change one. */
export function versionNote(args: Value[], { passes }: Shell): string[] {
  return args.every((argument) => typeof argument !== 'string' || passes(argument))
    ? []
    : ['# Needs PowerShell 7.3 or later. Older versions change an argument of this command.'];
}

function withinDoubleQuotes(part: Value): string {
  if (typeof part !== 'string') return `\${env:${part.variable}}`;
  const byCode = (character: string): string => `$([char]${character.charCodeAt(0)})`;
  return part
    .replace(/["“”„$`]/g, '`$&')
    .replaceAll('\n', '`n')
    .replace(HIDDEN_RUN, (run) => Array.from(run, byCode).join(''));
}
