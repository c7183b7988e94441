import clsx from 'clsx';
import type { ReactElement } from 'react';
import { InterceptionMark } from '@/components/content/interception';
import { SEVERITY_SIGNS, SEVERITY_TONES } from '@/components/content/problem-notes';
import { StatusLabel, STATUS_TONES } from '@/components/content/status-label';
import { TONES } from '@/components/ui/badge';
import { Visible } from '@/components/ui/visible';
import { asLabel } from '@/lib/i18n/punctuation';
import { localize, t } from '@/lib/i18n/text';
import { localizeRow } from '@/lib/session/own-words';
import { isOutput, type Row, type RowKind } from '@/lib/session/rows';
import { filterForStatus } from '@/lib/session/status-words';
import {
  formatBytes,
  formatClock,
  formatCount,
  formatDuration,
  formatInteger,
} from '@/lib/text/units';
import { RowButtons } from './row-buttons';
import type { QuickAction } from './use-quick-actions';

export const ROW_HEIGHT = 24;

const COLUMNS =
  'grid h-6 grid-cols-[5.75rem_1rem_2.25rem_minmax(4.75rem,3fr)_minmax(0,7fr)_6rem_3.25rem_3.25rem_minmax(4.5rem,1fr)] @4xl:grid-cols-[5.75rem_1rem_5.25rem_minmax(0,3fr)_minmax(0,7fr)_6rem_3.5rem_3.5rem_minmax(5.5rem,2fr)] items-center gap-x-2 border-b px-2 *:truncate';
const HEADINGS: { title: () => string; className?: string; isHidden?: true }[] = [
  { title: () => t`Time` },
  { title: () => t`Direction`, isHidden: true },
  { title: () => t`Id` },
  { title: () => t`Method` },
  { title: () => t`Name` },
  { title: () => t`Status` },
  { title: () => t`Size`, className: 'text-right' },
  { title: () => t`Took`, className: 'text-right' },
  { title: () => t`Waterfall`, className: 'pl-2' },
];

/** Each leg has its own colour: to the server, to the model, and to an app's view. */
const METHOD_COLORS: Partial<Record<RowKind, string>> = {
  request: '',
  model: 'text-accent',
  chat: 'text-accent',
  view: 'text-key',
};

/** The stretch of time that the waterfall spans. */
export interface TimeSpan {
  from: number;
  to: number;
}

export function HistoryHeader(): ReactElement {
  return (
    <div
      role="row"
      aria-rowindex={1}
      className={clsx(COLUMNS, 'sticky top-0 z-10 bg-shade text-[11px] text-muted')}
    >
      {HEADINGS.map(({ title, className, isHidden }, column) => (
        <div key={column} role="columnheader" className={className}>
          <span className={clsx(isHidden && 'sr-only')}>{title()}</span>
        </div>
      ))}
    </div>
  );
}

interface Props {
  id?: string;
  row: Row;
  /** The row's line in History, and the waterfall's span. A pinned row has neither. */
  position?: number;
  span?: TimeSpan;
  actions: QuickAction[];
  selected: boolean;
  onSelect: () => void;
}

export function HistoryRow({
  id,
  row: recorded,
  position,
  span,
  actions,
  selected,
  onSelect,
}: Props): ReactElement {
  const row = localizeRow(recorded);
  const { kind, from, status, time, duration, args, severity, burst } = row;
  const isBad = STATUS_TONES[status] === 'bad';
  const attributes = {
    id,
    role: 'row',
    'aria-rowindex': position === undefined ? undefined : position + 2,
    'aria-selected': selected,
    onClick: onSelect,
  };
  if (kind === 'lifecycle') {
    return (
      <div
        {...attributes}
        className={clsx(
          'h-6 border-b px-2 text-xs leading-6',
          selected ? 'bg-selected' : 'bg-shade',
          isBad ? 'text-bad' : 'text-muted',
        )}
      >
        <div role="gridcell" aria-colspan={HEADINGS.length} className="truncate">
          {[formatClock(time).slice(0, 8), row.method, row.name].filter(Boolean).join(' · ')}
        </div>
      </div>
    );
  }

  const isStray = kind === 'stdout' && isBad;
  const isPlainOutput = !isStray && isOutput(kind);
  const failure = [row.code, row.reason].filter(Boolean).join(': ');
  const lineCount = burst && isOutput(kind) && asLabel(localize(formatCount(burst.count, 'line')));
  const hasName =
    isPlainOutput ||
    (burst ?? row.interceptions) !== undefined ||
    row.name !== '' ||
    args !== '' ||
    failure !== '';
  return (
    <div
      {...attributes}
      className={clsx(
        COLUMNS,
        'code cursor-default',
        selected ? 'bg-selected' : isBad ? 'bg-bad-wash' : 'hover:bg-shade',
      )}
    >
      <div role="gridcell" className="text-muted">
        {formatClock(time)}
      </div>
      <div role="gridcell" className="font-sans text-sm" title={directionOf(row)}>
        {from === 'client' ? '→' : '←'}
      </div>
      <div role="gridcell" title={row.id}>
        {row.id}
      </div>
      <div
        role="gridcell"
        title={row.method}
        aria-colspan={hasName ? undefined : 2}
        className={clsx(
          isStray ? 'text-bad' : (METHOD_COLORS[kind] ?? 'text-muted'),
          !hasName && 'col-span-2',
        )}
      >
        {kind === 'view' && (
          <span className="font-sans" title={t`An app’s view`}>
            ▣{' '}
          </span>
        )}
        {isStray ? t`stdout, not JSON-RPC` : row.method}
      </div>
      {isPlainOutput ? (
        <div role="gridcell" aria-colspan={4} title={row.name} className="col-span-4 text-muted">
          {lineCount}
          <bdi>
            <Visible>{row.name.replace(/\s+/g, ' ')}</Visible>
          </bdi>
        </div>
      ) : (
        <>
          {hasName && (
            <div
              role="gridcell"
              title={[row.name, args, failure].filter(Boolean).join('\n')}
              aria-expanded={isStray ? undefined : burst?.isOpen}
            >
              <InterceptionMark row={row} />
              {lineCount}
              {burst && !isStray ? (
                `${burst.isOpen ? '▾' : '▸'} × ${formatInteger(burst.count)}`
              ) : (
                <bdi>
                  <Visible>{row.name}</Visible>
                </bdi>
              )}
              {args && (
                <bdi className="text-string">
                  {' '}
                  <Visible>{args}</Visible>
                </bdi>
              )}
              {failure && (
                <span className="text-muted">
                  {' '}
                  <Visible>{failure}</Visible>
                </span>
              )}
            </div>
          )}
          <div role="gridcell" title={filterForStatus(status)}>
            {severity && severity !== 'hint' && !isStray && (
              <span
                title={severity === 'error' ? t`It has an error` : t`It has a warning`}
                className={TONES[SEVERITY_TONES[severity]]}
              >
                {SEVERITY_SIGNS[severity]}{' '}
              </span>
            )}
            {isStray ? (
              <span className="text-bad">{t`log to stderr`}</span>
            ) : (
              <StatusLabel status={status} />
            )}
          </div>
          <div role="gridcell" className="text-right">
            {row.size > 0 && formatBytes(row.size)}
          </div>
          <div role="gridcell" className="text-right">
            {duration !== undefined && formatDuration(duration)}
          </div>
        </>
      )}
      <div role="gridcell" className="flex items-center">
        <div className="min-w-0 flex-1 overflow-hidden pr-1 pl-2">
          {span && <Bar row={row} span={span} />}
        </div>
        <RowButtons actions={actions} />
      </div>
    </div>
  );
}

function directionOf({ kind, from }: Row): string {
  if (kind === 'model' || kind === 'chat') return t`To the model`;
  if (kind === 'view') return from === 'client' ? t`To the view` : t`From the view`;
  return from === 'client' ? t`To the server` : t`From the server`;
}

function Bar({
  row: { kind, status, time, duration },
  span,
}: {
  row: Row;
  span: TimeSpan;
}): ReactElement {
  const share = (ms: number): string =>
    `${Math.max(0, Math.min(100, (100 * ms) / (span.to - span.from || 1)))}%`;
  const lasted = duration ?? (status === 'pending' ? span.to - time : 0);
  return (
    <div
      className={clsx(
        'h-[7px] min-w-0.5 rounded-xs',
        STATUS_TONES[status] === 'bad' ? 'bg-bad' : 'bg-bar',
        (duration === undefined || kind !== 'request') && 'opacity-50',
      )}
      style={{ marginLeft: share(time - span.from), width: share(lasted) }}
    />
  );
}
