import { INDENT } from '@/lib/history/row-line';
import { asLabel, fitted, markFor } from '@/lib/i18n/punctuation';
import { localize, t } from '@/lib/i18n/text';
import { excerpt } from '@/lib/text/plain';
import { oneLine, styled, type Line } from '@/lib/text/styled';
import { formatClock, formatDuration } from '@/lib/text/units';
import { LINK_NOTES, type ServerSide } from './state';

const SHOWN_LENGTH = 120;

/** What became of one call, for a terminal, to go under the row of the model's request. */
export function serverSideLines({ trace, tool, link, sent, given }: ServerSide): Line[] {
  if (link === 'awaited') return [];
  const { time, id, status, duration } = sent?.row ?? {};
  const facts = [
    time !== undefined && t`tools/call ${id ?? ''} at ${formatClock(time)}`,
    status,
    duration !== undefined && formatDuration(duration),
  ].filter(Boolean);
  const texts = [
    [t`arguments sent`, sent?.arguments],
    [t`server returned`, sent?.outcome],
    [t`model was given`, given],
  ] as const;
  const note = localize(LINK_NOTES[link]);
  const mark = (english: string): string => markFor(english, note);
  const summary = `↳ ${trace.name}${mark(': ')}${[tool, ...facts].join(mark(', '))}${mark('.')}`;
  return [
    [INDENT, fitted(`${oneLine(summary)} `, note)[0], styled('dim', note)],
    ...texts.flatMap(([label, text]) =>
      text === undefined
        ? []
        : [
            [
              INDENT,
              styled('dim', `  ${asLabel(label)}`),
              oneLine(excerpt(text, SHOWN_LENGTH)) || styled('dim', t`(no text)`),
            ],
          ],
    ),
  ];
}
