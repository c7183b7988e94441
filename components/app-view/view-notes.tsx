import type { ReactElement } from 'react';
import { DiagnosisView } from '@/components/content/diagnosis-view';
import { ProblemNotes } from '@/components/content/problem-notes';
import { useProblemsOfView } from '@/components/state/problems';
import { localize, t } from '@/lib/i18n/text';
import type { Problem } from '@/lib/problems/problem';
import type { ViewState } from './use-view-session';

interface Props {
  connection: string;
  uri: string;
  view: ViewState;
}

/** Says what a view is waiting for, or why it is blank. */
export function ViewNotes({ connection, uri, view }: Props): ReactElement {
  const { firstRow = Infinity, opened, ready, missing, failure } = view;
  // A failure already says why the view was not opened, or why it was stopped.
  const isSaid = ({ rule }: Problem): boolean =>
    failure !== undefined && (!opened || rule.id === 'view-stopped');
  // What an earlier load of the view did may since have been fixed.
  const problems = useProblemsOfView(connection, uri).filter(
    (problem) => problem.row >= firstRow && !isSaid(problem),
  );
  const isStuck = missing !== undefined && !ready;
  const causes = isStuck ? problems.filter(canKeepFromStarting) : [];
  const awaited = opened ? t`Waiting for the view’s handshake…` : t`Reading the view…`;
  return (
    <div className="max-h-[70%] shrink-0 space-y-1.5 overflow-auto px-2.5 py-1.5 empty:hidden">
      {failure && <DiagnosisView diagnosis={failure} />}
      {!failure && !ready && !problems.some(({ rule }) => rule.id === 'view-handshake') && (
        <p role="status" className={missing ? 'text-warn' : 'text-xs text-muted'}>
          {localize(missing?.raw) ?? awaited}
        </p>
      )}
      <ProblemNotes problems={causes} isOpen />
      <ProblemNotes problems={problems.filter((problem) => !causes.includes(problem))} />
    </div>
  );
}

function canKeepFromStarting({ rule }: Problem): boolean {
  return rule.severity !== 'hint' || rule.id === 'view-needs-openai';
}
