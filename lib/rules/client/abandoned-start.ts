import { msg } from '@/lib/i18n/text';
import { HOST_SOURCES } from '@/lib/problems/host-sources';
import { specification, type Rule } from '@/lib/problems/rule';
import { formatDuration } from '@/lib/text/units';
import { whenTapped } from './tapped';

/** After a shorter wait, it is more likely that the user quit the host. */
const MIN_WAIT_MS = 3000;

export const abandonedStart: Rule = {
  id: 'abandoned-start',
  severity: 'warning',
  message: msg`The host stopped the server before the server answered initialize`,
  fix: msg`Make the server start faster, or raise the host's timeout. Cline waits 10 seconds, unless the entry has a "timeout" in seconds, and then continues without the server.`,
  sources: [specification('basic/lifecycle#timeouts'), HOST_SOURCES.cline],
  watch: whenTapped((report, run) => {
    let askedAt: number | undefined;
    return {
      message({ event, message, request }) {
        if (message.method === 'initialize') askedAt = event.time;
        else if (request?.method === 'initialize') askedAt = undefined;
      },
      lifecycle(event) {
        if (event.phase !== 'end' || event.diagnosis || event.forReload || run.overHttp) return;
        const waited = event.time - (askedAt ?? event.time);
        if (waited >= MIN_WAIT_MS && !run.wasHandshakeIntercepted)
          report(msg`The host gave up on initialize after about ${formatDuration(waited)}.`);
      },
    };
  }),
};
