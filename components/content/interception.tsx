import clsx from 'clsx';
import type { ReactElement } from 'react';
import { localize, msg } from '@/lib/i18n/text';
import { notesOnInterceptions, outcomesOfInterceptions } from '@/lib/session/interception-notes';
import type { Row, RowInterception } from '@/lib/session/rows';

const MARKS: Record<RowInterception['action'], string> = {
  held: msg`held`,
  delayed: msg`delayed`,
  passed: msg`was held`,
  released: msg`was held`,
  edited: msg`edited`,
  answered: msg`stand-in`,
  dropped: msg`dropped`,
  withdrawn: msg`withdrawn`,
};

/** Marks a History row that a breakpoint or a standing rule has touched. */
export function InterceptionMark({ row }: { row: Row }): ReactElement | null {
  if (!row.interceptions) return null;
  const marks = outcomesOfInterceptions(row).map(
    ({ action, byRule }) => MARKS[byRule && action === 'passed' ? 'delayed' : action],
  );
  return (
    <span
      title={localize(notesOnInterceptions(row).join('\n'))}
      className="mr-1.5 rounded bg-warn-wash px-1.5 font-sans text-[11px] text-warn"
    >
      {[...new Set(marks)].map(localize).join(', ')}
    </span>
  );
}

export function InterceptionNotes({
  row,
  className,
}: {
  row: Row;
  className: string;
}): ReactElement | null {
  if (!row.interceptions) return null;
  return (
    <p className={clsx('text-warn', className)}>{localize(notesOnInterceptions(row).join(' '))}</p>
  );
}
