import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { isAboutSession } from '@/lib/protocol/http-refusals';

// The specification says MUST, but this only warns: the TypeScript SDK's examples long sent 400.
export const httpLostSession: Rule = {
  id: 'http-lost-session',
  severity: 'warning',
  message: msg`An unknown session is refused with 400, not 404`,
  fix: msg`Answer with 404 when a request has a session ID that you do not know. That tells a client to open a new session.`,
  sources: [specification('basic/transports#session-management')],
  watch(report, run) {
    let known: string | undefined;
    return {
      httpResponse({ session, status = 0 }) {
        if (status < 300) known = session ?? known;
      },
      text({ event }) {
        const http = known !== undefined && 'http' in event && run.http.get(event.http);
        if (!http || http.method !== 'POST' || http.status !== 400) return;
        if (http.session === known && isAboutSession(event.raw))
          report(msg`A session that had worked was refused with 400.`);
      },
    };
  },
};
