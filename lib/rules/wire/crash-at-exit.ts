import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';

const QUOTE_LENGTH = 200;
/** The line of a Python traceback or a Node stack that names the error. */
const ERROR_LINE = /^[\s|]*([\w.]*(?:Error|Exception)\b.*)/;

export const crashAtExit: Rule = {
  id: 'crash-at-exit',
  severity: 'warning',
  message: msg`The server failed while it shut down`,
  fix: msg`A host stops a server by closing its stdin. Correct the code that runs at shutdown, and exit with code 0.`,
  sources: [specification('basic/lifecycle#shutdown')],
  watch(report) {
    /** The latest error on stderr since the last message. */
    let lastError: string | undefined;
    return {
      text({ event: { kind, raw } }) {
        if (kind === 'frame') lastError = undefined;
        else if (kind === 'stderr')
          lastError = ERROR_LINE.exec(raw.slice(0, 2 * QUOTE_LENGTH))?.[1] ?? lastError;
      },
      lifecycle(event) {
        if (event.phase !== 'end' || !event.exitedByItself || event.diagnosis) return;
        const { exitCode, signal } = event;
        if (!exitCode && !signal) return;
        const ending = signal
          ? msg`After its stdin was closed, the server was ended by ${signal}.`
          : msg`After its stdin was closed, the server exited with code ${String(exitCode)}.`;
        const evidence = lastError
          ? ` ${msg`Its stderr has ${quoted(lastError, QUOTE_LENGTH)}.`}`
          : '';
        report(ending + evidence);
      },
    };
  },
};
