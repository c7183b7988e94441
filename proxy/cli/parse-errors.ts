import type { Command } from 'commander';
import { localize, t } from '@/lib/i18n/text';
import { usageOf } from './help';
import { applyExpectedLanguage } from './language';
import { OPTIONS_GO_LAST } from './separator-advice';

/** Commander's own errors, which it has only in English. Each function is given the pattern's groups. */
const WORDINGS: [pattern: RegExp, word: (...groups: string[]) => string][] = [
  [/^error: unknown option '(.*)'$/m, (flag) => t`error: unknown option '${flag}'`],
  [/^\(Did you mean one of (.*)\?\)$/m, (flags) => t`(Did you mean one of ${flags}?)`],
  [/^\(Did you mean (\S*)\?\)$/m, (flag) => t`(Did you mean ${flag}?)`],
  [
    /^error: option '(.*)' argument missing$/m,
    (flag) => t`error: option '${flag}' argument missing`,
  ],
  [
    /^error: option '(.*?)' argument '(.*)' is invalid\. (.*)$/m,
    (flag, value, why) => t`error: option '${flag}' argument '${value}' is invalid. ${why}`,
  ],
  [/Allowed choices are (.*)\.$/m, (choices) => t`Allowed choices are ${choices}.`],
  [
    /^error: option '(.*)' cannot be used with option '(.*)'$/m,
    (flag, other) => t`error: option '${flag}' cannot be used with option '${other}'`,
  ],
];

/** Prints Commander's errors in the chosen language, and then the usage if that is short. */
export function withLocalizedErrors(command: Command, { showsUsage = true } = {}): Command {
  return command.configureOutput({
    outputError(text, write) {
      applyExpectedLanguage();
      write(WORDINGS.reduce(reworded, text));
      if (mayBeForServer(text, command)) write(`${localize(OPTIONS_GO_LAST)}\n`);
      if (showsUsage) write(`${localize(usageOf(command))}\n`);
    },
  });
}

/** An unknown option that is not a typo of ours may be meant for the server, if a command can name one. */
function mayBeForServer(error: string, command: Command): boolean {
  const isUnknown = error.startsWith('error: unknown option') && !error.includes('(Did you mean');
  return isUnknown && /TARGET|URL/.test(command.usage());
}

function reworded(text: string, [pattern, word]: (typeof WORDINGS)[number]): string {
  const found = pattern.exec(text);
  return found ? text.replace(pattern, () => word(...found.slice(1))) : text;
}
