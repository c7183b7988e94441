import { msg } from '@/lib/i18n/text';
import type { ExitHint } from './hint';

/** As argparse, Click, Commander and Node's `parseArgs` word it. */
export const unknownOption: ExitHint = {
  pattern: /(?:unrecognized arguments|no such option|unknown option):? '?(--?\w[\w-]*)/i,
  explain: ([option = ''], { launch }) =>
    launch.args.some((word) => word.split('=')[0] === option)
      ? msg`The command does not take the option ${option}. Remove it. If it is meant for mcp-inspect, put it before the command, because all that follows a command goes to that command.`
      : undefined,
};
