import type { Command } from 'commander';
import { msg } from '@/lib/i18n/text';

export const QUOTE_THE_SEPARATOR = msg`In PowerShell, write '--' with the quotes.`;
export const COMMAND_GOES_LAST = msg`A server's command goes last, after --. ${QUOTE_THE_SEPARATOR}`;

/** An unknown option that is not a typo of ours may be meant for the server. */
export function adviseOnUnknownOption(command: Command): Command {
  return command.configureOutput({
    outputError(text, write) {
      write(text);
      if (text.startsWith('error: unknown option') && !text.includes('(Did you mean'))
        write(`${msg`A server's own options go last, after --. ${QUOTE_THE_SEPARATOR}`}\n`);
    },
  });
}
