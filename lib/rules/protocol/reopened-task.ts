import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { readTask } from '@/lib/protocol/tasks';
import { RecentMap } from '@/lib/recent-map';

const REMEMBERED_TASKS = 1000;
const FINAL_STATUSES = ['completed', 'failed', 'cancelled'];

export const reopenedTask: Rule = {
  id: 'reopened-task',
  severity: 'error',
  message: msg`A task's status changed after the task had ended`,
  fix: msg`Once a task is completed, failed or cancelled, keep that status, even if its work continues.`,
  sources: [specification('basic/utilities/tasks#task-status-lifecycle')],
  watch(report) {
    const endings = new RecentMap<string, { status: string; seq: number }>(REMEMBERED_TASKS);
    return {
      message({ event, message, request }) {
        if (request?.method !== 'tasks/get' && request?.method !== 'tasks/cancel') return;
        const task = readTask(message.result);
        if (!task) return;
        const key = `${event.from} ${task.id}`;
        const ending = endings.get(key);
        if (!ending && FINAL_STATUSES.includes(task.status))
          endings.set(key, { status: task.status, seq: event.seq });
        // Responses can arrive out of order, so only a request sent after the ending counts.
        else if (ending && ending.status !== task.status && request.seq > ending.seq)
          report(msg`The status went from ${ending.status} to ${task.status}.`, {
            path: ['result', 'status'],
          });
      },
    };
  },
};
