import { msg } from '@/lib/i18n/text';
import { at } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { ENVELOPE } from '@/lib/protocol/envelope';
import { LISTEN } from '@/lib/protocol/listen';
import { LOG_METHOD } from '@/lib/protocol/logs';
import { isModern } from '@/lib/protocol/versions';
import { RecentMap } from '@/lib/recent-map';

const REMEMBERED_REQUESTS = 10_000;

export const unrequestedLog: Rule = {
  id: 'unrequested-log',
  severity: 'error',
  message: msg`The server sent a log message that no request asked for`,
  fix: msg`Send notifications/message only while you handle a request whose _meta has ${ENVELOPE.logLevel}. Write other logs to stderr.`,
  sources: [specification('server/utilities/logging#per-request-log-level', '2026-07-28')],
  watch(report, run) {
    /** The open requests that have a log level, by their `seq`. */
    const asking = new RecentMap<number, true>(REMEMBERED_REQUESTS);
    return {
      message({ event, message: { method, params }, kind, request }) {
        if (request) asking.delete(request.seq);
        else if (kind === 'request' && method !== LISTEN) {
          if (at(params, '_meta', ENVELOPE.logLevel)) asking.set(event.seq, true);
        } else if (method === LOG_METHOD && isModern(run.version) && asking.size === 0)
          report(msg`No running request had a log level.`, { path: ['method'] });
      },
    };
  },
};
