import { msg } from '@/lib/i18n/text';
import { HOST_SOURCES } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';

const CLINE_WAITS_MS = 10_000;

export const hostSlowStart: Rule = {
  id: 'host-slow-start',
  severity: 'hint',
  message: msg`The server starts too slowly for a host`,
  fix: msg`Delay slow imports and downloads until the first call that needs them. Or give the server's entry in Cline's settings a longer "timeout", in seconds.`,
  sources: [HOST_SOURCES.cline],
  watch(report, run) {
    let askedAt = Infinity;
    return {
      message({ event, message, request }) {
        if (message.method === 'initialize') askedAt = event.time;
        const isLate = request?.method === 'initialize' && event.time - askedAt > CLINE_WAITS_MS;
        if (isLate && !run.overHttp && !run.wasHandshakeIntercepted)
          report(
            msg`initialize took over 10 seconds. By default, Cline gives up after 10 seconds, with no warning.`,
          );
      },
    };
  },
};
