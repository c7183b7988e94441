import { specification, type Rule } from '@/lib/problems/rule';
import { progressTokenOf } from '@/lib/protocol/progress';
import { createdTask } from '@/lib/protocol/tasks';
import { Recent } from '@/lib/recent';

const REMEMBERED_TOKENS = 10_000;

export const strayProgress: Rule = {
  id: 'stray-progress',
  severity: 'error',
  message: 'Progress was reported for no running request',
  fix: "Use the progressToken in the request's _meta, send none if it has none, and stop before the response.",
  sources: [specification('basic/utilities/progress#behavior-requirements')],
  watch(report, run) {
    const isRunning = new Recent<string, boolean>(REMEMBERED_TOKENS);
    return {
      message({ event: { from }, message, kind, request }) {
        const token = request
          ? progressTokenOf({ params: request.params }, from === 'client' ? 'server' : 'client')
          : progressTokenOf(message, from);
        if (token === undefined) return;
        // A task's progress goes on after the response that announces it.
        if (request) isRunning.set(token, createdTask(message.result) !== undefined);
        else if (kind === 'request') isRunning.set(token, true);
        if (message.method !== 'notifications/progress') return;

        const path = ['params', 'progressToken'];
        if (!isRunning.has(token)) report('No request offered this token.', { path });
        // Two HTTP streams may overtake each other.
        else if (!isRunning.get(token) && !run.isStreamable)
          report('Its request had been answered.', { path });
      },
    };
  },
};
