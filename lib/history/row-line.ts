import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import type { Problem } from '@/lib/problems/problem';
import { notesOnInterceptions } from '@/lib/session/interception-notes';
import { isOutput, type Row, type RowStatus } from '@/lib/session/rows';
import { excerpt } from '@/lib/text/plain';
import { oneLine, styled, type Line, type Style } from '@/lib/text/styled';
import { formatBytes, formatClock, formatDuration } from '@/lib/text/units';
import type { TraceEvent } from '@/lib/trace/events';

const METHOD_WIDTH = 26;
const OUTPUT_LENGTH = 2000;
const SHOWN_PROBLEMS = 5;
/** A host's first request shows all that the host did to a server's tools. */
const SHOWN_OF_MODEL_REQUEST = 50;
export const INDENT = ' '.repeat(15);
const STYLES: Partial<Record<RowStatus, Style>> = {
  ok: 'green',
  pending: 'dim',
  cancelled: 'dim',
  'not offered': 'dim',
  'needs input': 'yellow',
  'tool error': 'yellow',
};

/** A History row for a terminal, and under it why it failed and what its problems are. */
export function rowLines(
  row: Row,
  problems: Problem[],
  eventAt: (position: number) => TraceEvent,
  modelDiagnosis?: Diagnosis,
): Line[] {
  const detailEvent =
    isOutput(row.kind) || row.status === 'failed' || row.status === 'timeout'
      ? eventAt(row.answer ?? row.event)
      : undefined;
  const diagnosis =
    detailEvent && 'diagnosis' in detailEvent ? detailEvent.diagnosis : modelDiagnosis;
  const why = diagnosis
    ? [
        ...(row.kind === 'lifecycle' || (modelDiagnosis && row.reason === diagnosis.cause)
          ? []
          : [diagnosis.cause]),
        msg`Fix: ${diagnosis.fix}`,
      ]
    : [];
  const shown = problems.slice(0, row.kind === 'model' ? SHOWN_OF_MODEL_REQUEST : SHOWN_PROBLEMS);
  const found = shown.flatMap(({ rule, from, item, detail, fix }, index) => {
    const line = `${rule.severity}${from === 'client' ? ` ${msg`(the client's)`}` : ''}: ${item ? `${item.address}: ` : ''}${detail} [${rule.id}]`;
    // Consecutive problems that have the same fix share one line for it.
    const hasFix = rule.severity !== 'hint' && shown[index + 1]?.fix !== fix;
    return hasFix ? [line, msg`Fix: ${fix}`] : [line];
  });
  const rest =
    problems.length > shown.length ? [msg`and ${problems.length - shown.length} more`] : [];
  return [
    rowLine(
      row,
      isOutput(row.kind) && detailEvent && 'raw' in detailEvent
        ? excerpt(detailEvent.raw, OUTPUT_LENGTH)
        : undefined,
    ),
    ...[...notesOnInterceptions(row), ...why, ...found, ...rest].map((note) => [
      INDENT,
      styled('dim', oneLine(note)),
    ]),
  ];
}

/** Names and reasons come last, so that a server's text cannot shift a column. */
function rowLine(
  { kind, time, from, id, method, name, args, code, reason, status, size, duration }: Row,
  wholeText?: string,
): Line {
  const clock = styled('dim', `${formatClock(time)} `);
  if (kind === 'lifecycle')
    return [clock, styled(status === 'failed' ? 'red' : 'bold', oneLine(`-- ${method} ${name}`))];
  const arrow = from === 'client' ? '→ ' : '← ';
  if (wholeText !== undefined)
    return [clock, arrow, styled(status === 'none' ? 'dim' : 'red', `${kind} | `), wholeText];
  return [
    clock,
    arrow,
    `${oneLine(id).padEnd(4)} ${oneLine(method).padEnd(METHOD_WIDTH)} `,
    styled(STYLES[status] ?? 'red', (status === 'none' ? '' : status).padEnd(11)),
    styled(
      'dim',
      `${(size > 0 ? formatBytes(size) : '').padStart(7)} ${(duration === undefined ? '' : formatDuration(duration)).padStart(7)}`,
    ),
    kind === 'view' ? styled('dim', '  view') : '',
    name && `  ${oneLine(name)}`,
    kind === 'model' && args ? `  ${oneLine(args)}` : '',
    (code || reason) && `  (${oneLine([code, reason].filter(Boolean).join(': '))})`,
  ];
}
