import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { RecentMap } from '@/lib/recent-map';

const REMEMBERED_IDS = 1000;
const LONGEST_ID = 200;

// The specification says MUST, but this is only a warning: it is harmless until a stream breaks.
export const httpEventId: Rule = {
  id: 'http-event-id',
  severity: 'warning',
  message: msg`Events of one session share an ID`,
  fix: msg`Give each event an ID that is unique within the session, or send no IDs. A client uses the ID to resume a broken stream.`,
  sources: [specification('basic/transports#resumability-and-redelivery')],
  watch(report, run) {
    const seen = new RecentMap<string, true>(REMEMBERED_IDS);
    return {
      text({ event }) {
        if (event.kind !== 'frame') return;
        const id = event.sse?.id;
        if (!id || id.length > LONGEST_ID || !run.isStreamable) return;
        const { session, isResuming } = run.http.get(event.http) ?? {};
        if (session === undefined || isResuming) return;
        const key = `${session} ${id}`;
        if (seen.has(key)) report(msg`Two messages came with the same event ID.`);
        seen.set(key, true);
      },
    };
  },
};
