import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { SET_STDERR_ENCODING } from '@/lib/target/encoding';
import { isGarbled } from '@/lib/trace/events';

export const stderrEncoding: Rule = {
  id: 'stderr-encoding',
  severity: 'hint',
  message: msg`A line on stderr is garbled`,
  fix: SET_STDERR_ENCODING,
  sources: [specification('basic/transports#stdio')],
  watch: (report) => ({
    text({ event }) {
      if (event.kind === 'stderr' && isGarbled(event))
        report(msg`The line has bytes that are not ${event.encoding ?? 'UTF-8'}.`);
    },
  }),
};
