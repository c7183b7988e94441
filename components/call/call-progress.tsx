import type { ReactElement } from 'react';
import { Hint } from '@/components/ui/hint';
import type { CallState } from '@/lib/session/state';
import { excerpt } from '@/lib/text/plain';

const MESSAGE_LENGTH = 500;

export function TaskLine({ task }: Pick<CallState, 'task'>): ReactElement | null {
  if (!task) return null;
  return (
    <p className="px-3.5 pb-1 text-xs wrap-anywhere text-muted">
      Task <code className="code">{excerpt(task.id, 80)}</code> is{' '}
      <strong>{excerpt(task.status, 40)}</strong>
      {task.message && `: ${excerpt(task.message, MESSAGE_LENGTH)}`}
    </p>
  );
}

/** A call that is still running. */
export function CallProgress({
  call: { progress, task, last },
  isAsking,
}: {
  call: CallState;
  isAsking: boolean;
}): ReactElement {
  const { progress: done, total, message } = progress ?? {};
  return (
    <Hint>
      {isAsking || last.status === 'needs input'
        ? 'Waiting for your answer to its question…'
        : 'Waiting for the server to answer…'}
      {done !== undefined && (
        <>
          <progress
            aria-label="Progress"
            className="w-full max-w-72"
            value={total ? done : undefined}
            max={total}
          />
          <span className="wrap-anywhere text-ink">
            {done}
            {total !== undefined && ` of ${total}`}
            {message && ` · ${excerpt(message, MESSAGE_LENGTH)}`}
          </span>
        </>
      )}
      <TaskLine task={task} />
    </Hint>
  );
}
