import { oneLine, styled, type Line } from '@/lib/text/styled';
import { formatCount } from '@/lib/text/units';
import { placeOf, startsLogRecord } from './exception';
import { mainFrames, type ShownException } from './exceptions-in';
import { isNodeStackLine } from './node';
import { CHAIN_SENTENCE, PYTHON_HEADER } from './python';
import { startsRichTraceback } from './rich';

/** Exceptions for a terminal. Each line has a bar, because its text is the server's. */
export function exceptionLines(exceptions: ShownException[], indent = '  '): Line[] {
  return exceptions
    .flatMap((exception): Line[] => {
      const { label, summary, frames } = exception;
      const [first = '', ...rest] = summary.split('\n');
      const shown = mainFrames(exception);
      const folded = shown.length > 0 ? frames.length - shown.length : 0;
      return [
        label ? [styled('dim', `${label}: `), first] : [styled('bold', first)],
        ...rest.map((line) => [line]),
        ...shown.flatMap((frame) => [
          [`  ${placeOf(frame)}`, styled('dim', frame.name ? ` in ${frame.name}` : '')],
          ...(frame.code ? [[`    ${oneLine(frame.code)}`]] : []),
        ]),
        ...(folded > 0 ? [[styled('dim', `  (${formatCount(folded, 'more frame')})`)]] : []),
      ];
    })
    .map((line) => [styled('dim', `${indent}| `), ...line]);
}

/** The lines of output that `exceptionLines` does not stand for. */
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
