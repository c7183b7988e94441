import type { ReactElement } from 'react';
import { ProgressReport, TaskLine } from '@/components/call/call-progress';
import { useCalls } from '@/components/state/calls';
import { subjectOf } from '@/lib/protocol/items';

interface Props {
  server: string;
  tool: string;
  /** The `seq` of the request to the model, if that is in the server's own trace. */
  parent: number | undefined;
}

/** What a server has reported of a model's call that has no result yet. */
export function RunningCall({ server, tool, parent }: Props): ReactElement | undefined {
  const call = useCalls(server, subjectOf({ kind: 'tools', key: tool }))?.findLast(
    (one) => one.phase === 'running' && one.parent === parent,
  );
  return (
    call && (
      <div className="flex flex-wrap items-center gap-x-2 text-xs empty:hidden">
        <ProgressReport progress={call.progress} />
        <TaskLine task={call.task} />
      </div>
    )
  );
}
