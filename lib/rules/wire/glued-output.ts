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
    strayLine({ spoiled }) {
      if (spoiled?.fault !== 'glued') return;
      report(
        `The server printed ${quoted(spoiled.before)} with no line break, so the message after it is lost.`,
        { fix: logToStderr(run.language) },
      );
    },
  }),
};
