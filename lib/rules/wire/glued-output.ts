import { logToStderr, LOG_TO_STDERR } from '@/lib/problems/advice';
import { specification, type Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';

export const gluedOutput: Rule = {
  id: 'glued-output',
  severity: 'error',
  message: 'Stray output corrupted a message',
  fix: LOG_TO_STDERR,
  sources: [specification('basic/transports#stdio')],
  watch: (report, run) => ({
    strayLine({ corrupted }) {
      if (corrupted?.fault !== 'glued') return;
      report(
        `The server printed ${quoted(corrupted.before)} with no line break, so the message after it is lost.`,
        { fix: logToStderr(run.language) },
      );
    },
  }),
};
