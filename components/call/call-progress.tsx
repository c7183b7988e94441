import type { ReactElement } from 'react';
import { wordingFor } from '@/components/content/read-only';
import { Hint } from '@/components/ui/hint';
import { rich } from '@/components/ui/rich';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, t, tAs } from '@/lib/i18n/text';
import type { CallState } from '@/lib/session/state';
import { excerpt } from '@/lib/text/plain';

const MESSAGE_LENGTH = 500;

export function TaskLine({ task }: Pick<CallState, 'task'>): ReactElement | null {
  if (!task) return null;
  return (
    <p className="px-3.5 pb-1 text-xs wrap-anywhere text-muted">
      {rich`Task ${(<code className="code">{excerpt(task.id, 80)}</code>)} is ${(<strong>{excerpt(task.status, 40)}</strong>)}`}
      {task.message && `: ${excerpt(task.message, MESSAGE_LENGTH)}`}
    </p>
  );
}

export function ProgressReport({ progress }: Pick<CallState, 'progress'>): ReactElement | null {
  const { progress: done, total, message } = progress ?? {};
  if (done === undefined) return null;
  return (
    <>
      <progress
        aria-label={t`Progress`}
        className="w-full max-w-72"
        value={total ? done : undefined}
        max={total}
      />
      <span className="wrap-anywhere text-ink">
        {total === undefined ? done : tAs('progress')`${done} of ${total}`}
        {message && ` · ${excerpt(message, MESSAGE_LENGTH)}`}
      </span>
    </>
  );
}

export function CallProgress({
  connection,
  call: { progress, task, last },
}: {
  connection: ConnectionState;
  call: CallState;
}): ReactElement {
  const { awaitingInput, awaitingServer } = wordingFor(connection);
  const needsInput = connection.questions.length > 0 || last.status === 'needs input';
  return (
    <Hint>
      {localize(needsInput ? awaitingInput : awaitingServer)}
      <ProgressReport progress={progress} />
      <TaskLine task={task} />
    </Hint>
  );
}
