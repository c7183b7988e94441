import { msg } from '@/lib/i18n/text';
import { logToStderr, LOG_TO_STDERR } from '@/lib/problems/advice';
import { specification, type Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';

export const gluedOutput: Rule = {
  id: 'glued-output',
  severity: 'error',
  message: msg`Stray output corrupted a message`,
  fix: LOG_TO_STDERR,
  sources: [specification('basic/transports#stdio')],
  watch: (report, run) => ({
    strayLine({ corrupted }) {
      if (corrupted?.fault !== 'glued') return;
      report(
        msg`The server printed ${quoted(corrupted.before)} with no line break, so the message after it is lost.`,
        { fix: logToStderr(run.language) },
      );
    },
  }),
};
