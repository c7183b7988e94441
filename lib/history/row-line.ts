import type { Diagnosis } from '@/lib/diagnosis';
import { asLabel } from '@/lib/i18n/punctuation';
import { localize, t } from '@/lib/i18n/text';
import { localizedDetail, type Problem } from '@/lib/problems/problem';
import { severityWord } from '@/lib/problems/severity-word';
import { notesOnInterceptions } from '@/lib/session/interception-notes';
import { localizeRow } from '@/lib/session/own-words';
import { isOutput, type Row, type RowStatus } from '@/lib/session/rows';
import { excerpt } from '@/lib/text/plain';
import { oneLine, padToWidth, styled, type Line, type Style } from '@/lib/text/styled';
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
          : [localize(diagnosis.cause)]),
        t`Fix: ${diagnosis.fix}`,
      ]
    : [];
  const shown = problems.slice(0, row.kind === 'model' ? SHOWN_OF_MODEL_REQUEST : SHOWN_PROBLEMS);
  const found = shown.flatMap(({ rule, from, item, detail, fix }, index) => {
    const severity = severityWord(rule.severity);
    const whose = from === 'client' ? t`${severity} (the client's)` : severity;
    const line = `${asLabel(whose)}${item ? `${item.address}: ` : ''}${localizedDetail({ rule, detail })} [${rule.id}]`;
    // Consecutive problems that have the same fix share one line for it.
    const hasFix = rule.severity !== 'hint' && shown[index + 1]?.fix !== fix;
    return hasFix ? [line, t`Fix: ${fix}`] : [line];
  });
  const rest =
    problems.length > shown.length ? [t`and ${problems.length - shown.length} more`] : [];
  return [
    rowLine(
      localizeRow(row),
      isOutput(row.kind) && detailEvent && 'raw' in detailEvent
        ? excerpt(detailEvent.raw, OUTPUT_LENGTH)
        : undefined,
    ),
    ...[...notesOnInterceptions(row).map(localize), ...why, ...found, ...rest].map((note) => [
      INDENT,
      styled('dim', oneLine(note)),
    ]),
  ];
}

/**
 * Names and reasons come last, so that a server's text cannot shift a column. The status stays
 * English, since it is the word that `--filter` takes.
 */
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
    `${padToWidth(oneLine(id), 4)} ${padToWidth(oneLine(method), METHOD_WIDTH)} `,
    styled(STYLES[status] ?? 'red', (status === 'none' ? '' : status).padEnd(11)),
    styled(
      'dim',
      `${(size > 0 ? formatBytes(size) : '').padStart(7)} ${(duration === undefined ? '' : formatDuration(duration)).padStart(7)}`,
    ),
    kind === 'view' ? styled('dim', `  ${t`view`}`) : '',
    name && `  ${oneLine(name)}`,
    kind === 'model' && args ? `  ${oneLine(args)}` : '',
    (code || reason) && `  (${oneLine([code, reason].filter(Boolean).join(': '))})`,
  ];
}
