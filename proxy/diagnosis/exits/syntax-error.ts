import { msg } from '@/lib/i18n/text';
import type { ExitHint } from './hint';

export const syntaxError: ExitHint = {
  pattern: /((?:SyntaxError|IndentationError|TabError|Transform failed).*)/,
  explain([line = '']) {
    // JavaScript reports bad data for JSON.parse as a SyntaxError too.
    if (/\bJSON\b/.test(line)) return undefined;
    return /Non-UTF-8 code|'utf-8' codec/.test(line)
      ? msg`The source file is not UTF-8. Save it as UTF-8.`
      : msg`Correct the syntax error shown above.`;
  },
};
