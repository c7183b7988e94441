import type { ReactElement } from 'react';
import { DiagnosisView } from '@/components/content/diagnosis-view';
import { ProblemNotes } from '@/components/content/problem-notes';
import { useProblemsOfItem } from '@/components/state/problems';
import type { ViewState } from './use-view-session';

interface Props {
  connection: string;
  uri: string;
  view: ViewState;
}

/** Says what a view is waiting for, or why it is blank. */
export function ViewNotes({ connection, uri, view }: Props): ReactElement {
  const { firstRow = Infinity, opened, ready, missing, failure } = view;
  // What an earlier load of the view did may since have been fixed.
  const problems = useProblemsOfItem(connection, { kind: 'resources', address: uri }).filter(
    ({ list, row }) => list !== undefined || row >= firstRow,
  );
  const awaited = opened ? 'Waiting for the view’s handshake…' : 'Reading the view…';
  return (
    <div className="max-h-[70%] shrink-0 space-y-1.5 overflow-auto px-2.5 py-1.5 empty:hidden">
      {failure && <DiagnosisView diagnosis={failure} />}
      {!failure && !ready && (
        <p role="status" className={missing ? 'text-warn' : 'text-xs text-muted'}>
          {missing?.raw ?? awaited}
        </p>
      )}
      <ProblemNotes problems={problems} />
    </div>
  );
}
