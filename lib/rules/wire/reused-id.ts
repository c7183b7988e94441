import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { isModern } from '@/lib/protocol/versions';
import { RecentIds } from '@/lib/session/recent-ids';
import { excerpt } from '@/lib/text/plain';

/** Longer ids are not remembered. A part of one would not do, since two may differ only in the rest. */
const MAX_ID_LENGTH = 1000;

export const reusedId: Rule = {
  id: 'reused-id',
  severity: 'error',
  message: msg`Two requests have the same id`,
  fix: msg`Give each request a new id, for example from a counter.`,
  sources: [specification('basic/index#requests')],
  watch(report, run) {
    // By the side that sent the request, whether each id is still open.
    const [ofClient, ofServer] = [new RecentIds<boolean>(), new RecentIds<boolean>()];
    return {
      message({ event: { from }, id, kind, request }) {
        if ((request?.id ?? id).length > MAX_ID_LENGTH) return;
        const ofSender = from === 'client' ? ofClient : ofServer;
        const ofReceiver = from === 'client' ? ofServer : ofClient;
        if (request) ofReceiver.set(request.id, false);
        // Each handshake attempt restarts its ids, and an HTTP client resends a refused request.
        if (kind !== 'request' || !run.version || (from === 'client' && run.overHttp)) return;
        const isOpen = ofSender.get(id);
        // The modern era frees an id once it has been answered.
        if (isOpen || (isOpen === false && !isModern(run.version)))
          report(msg`The id ${excerpt(id, 60)} was used before.`, { path: ['id'] });
        ofSender.set(id, true);
      },
    };
  },
};
