import { asLabel } from '@/lib/i18n/punctuation';
import { countOfFrames, hiddenFramesNote, mainFrames, placeOf, startsLogRecord } from './exception';
import type { ShownException } from './exceptions-in';
import { isNodeStackLine } from './node';
import { CHAIN_SENTENCE, PYTHON_HEADER } from './python';
import { startsRichTraceback } from './rich';

/**
 * Exceptions as lines of text, with the user's own frames and a count of the others. `translate` is
 * given only our own words.
 */
export function tracebackText(
  exceptions: ShownException[],
  translate = (words: string): string => words,
): string[] {
  return exceptions.flatMap((exception) => {
    const { label, summary, frames } = exception;
    const shown = mainFrames(exception, label === undefined);
    const note = label === undefined ? hiddenFramesNote(exception) : undefined;
    const folded = frames.filter((frame) => !shown.includes(frame));
    return [
      ...(label ? asLabel(translate(label)) + summary : summary).split('\n'),
      ...(note ? [`  ${translate(note)}`] : []),
      ...shown.flatMap((frame) => [
        `  ${placeOf(frame)}${frame.name ? ` in ${frame.name}` : ''}`,
        ...(frame.code ? [`    ${frame.code}`] : []),
      ]),
      ...(shown.length > 0 && folded.length > 0 ? [`  (${translate(countOfFrames(folded))})`] : []),
    ];
  });
}

/** The lines of output that `tracebackText` does not stand for. */
export function besideTracebacks(lines: string[], exceptions: ShownException[]): string[] {
  const summaryLines = exceptions.flatMap(({ summary }) => summary.split('\n'));
  let isInPython = false;
  return lines.filter((line) => {
    const text = line.trimEnd();
    if (text.endsWith(PYTHON_HEADER) || startsRichTraceback(text)) isInPython = true;
    else if (startsLogRecord(text)) isInPython = false;
    else
      isInPython &&=
        /^(?:[\s│|╰└+>]|$)/.test(text) || CHAIN_SENTENCE.test(text) || summaryLines.includes(text);
    return !isInPython && !isNodeStackLine(text);
  });
}
