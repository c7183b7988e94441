import { oneLine, styled, type Line, type Style } from '@/lib/text/styled';
import { formatBytes, formatClock, formatDuration } from '@/lib/text/units';
import type { Row, RowStatus } from './rows';

const METHOD_WIDTH = 26;
const STYLES: Partial<Record<RowStatus, Style>> = {
  ok: 'green',
  pending: 'dim',
  cancelled: 'dim',
  'needs input': 'yellow',
  'tool error': 'yellow',
};

/** A History row for a terminal. What a server named comes last, so that no text of its can shift a column. */
export function rowLine(
  { kind, time, from, id, method, name, status, size, duration }: Row,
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
    name && `  ${oneLine(name)}`,
  ];
}
