import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { progressTokenOf } from '@/lib/protocol/progress';
import { createdTask } from '@/lib/protocol/tasks';
import { RecentMap } from '@/lib/recent-map';

const REMEMBERED_TOKENS = 10_000;

export const strayProgress: Rule = {
  id: 'stray-progress',
  severity: 'error',
  message: msg`A progress notification does not match any running request`,
  fix: msg`Use the progressToken in the request's _meta, and send no progress if the request has no token. Stop sending progress before you send the response.`,
  sources: [specification('basic/utilities/progress#behavior-requirements')],
  watch(report, run) {
    const isRunning = new RecentMap<string, boolean>(REMEMBERED_TOKENS);
    return {
      message({ event: { from }, message, kind, request }) {
        const token = request
          ? progressTokenOf({ params: request.params }, from === 'client' ? 'server' : 'client')
          : progressTokenOf(message, from);
        if (token === undefined) return;
        // A task may still report progress after the response that created the task.
        if (request) isRunning.set(token, createdTask(message.result) !== undefined);
        else if (kind === 'request') isRunning.set(token, true);
        if (message.method !== 'notifications/progress') return;

        const path = ['params', 'progressToken'];
        if (!isRunning.has(token)) report(msg`No request had this progressToken.`, { path });
        // Over Streamable HTTP, messages on different streams can arrive out of order.
        else if (!isRunning.get(token) && !run.isStreamable)
          report(msg`The request with this progressToken was already answered.`, { path });
      },
    };
  },
};
