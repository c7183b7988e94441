import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { idOf } from '@/lib/protocol/message';
import { isModern } from '@/lib/protocol/versions';
import { RecentMap } from '@/lib/recent-map';
import { excerpt } from '@/lib/text/plain';

const REMEMBERED_IDS = 1000;

export const reusedId: Rule = {
  id: 'reused-id',
  severity: 'error',
  message: msg`Two requests have the same id`,
  fix: msg`Give each request a new id, for example from a counter.`,
  sources: [specification('basic/index#requests')],
  watch(report, run) {
    const isOpenById = new RecentMap<string, boolean>(REMEMBERED_IDS);
    return {
      message({ event: { from }, message, kind, request }) {
        const asker = from === 'client' ? 'server' : 'client';
        if (request) isOpenById.set(`${asker} ${excerpt(request.id, 60)}`, false);
        // Each handshake attempt restarts its ids, and an HTTP client resends a refused request.
        if (kind !== 'request' || !run.version || (from === 'client' && run.overHttp)) return;
        const id = excerpt(idOf(message), 60);
        const isOpen = isOpenById.get(`${from} ${id}`);
        // The modern era frees an id once it has been answered.
        if (isOpen || (isOpen === false && !isModern(run.version)))
          report(msg`The id ${id} was used before.`, { path: ['id'] });
        isOpenById.set(`${from} ${id}`, true);
      },
    };
  },
};
