import { displayWidth } from '@/lib/text/styled';

/**
 * Undoes rich's word wrap. rich moves a word that does not fit to the next line, and cuts a word
 * only if it is wider than a whole line. `startsLine` names the breaks that are known to be real.
 */
export function unwrap(
  lines: string[],
  width: number,
  startsLine: (line: string, before: string) => boolean = () => false,
): string[] {
  const whole: string[] = [];
  let previous = '';
  for (const line of joinCutWords(lines, width)) {
    const [firstWord = ''] = line.text.split(' ', 1);
    const before = whole.at(-1);
    const wouldFit = displayWidth(`${previous} ${firstWord}`) <= width;
    if (!before || firstWord === '' || wouldFit || startsLine(line.text, before))
      whole.push(line.text);
    else whole[whole.length - 1] = `${before} ${line.text}`;
    previous = line.lastPart;
  }
  return whole;
}

function joinCutWords(lines: string[], width: number): { text: string; lastPart: string }[] {
  const joined: { text: string; lastPart: string }[] = [];
  for (const line of lines) {
    const last = joined.at(-1);
    if (last && isCut(last.lastPart, line, width))
      [last.text, last.lastPart] = [last.text + line, line];
    else joined.push({ text: line, lastPart: line });
  }
  return joined;
}

/** A wide character that would not fit in the last cell leaves that cell empty. */
function isCut(line: string, next: string, width: number): boolean {
  const [first] = next;
  if (first === undefined || next.startsWith('  ') || !/^\s*\S+$/.test(line)) return false;
  // A quoted path that happens to fill its line is whole.
  return displayWidth(line + first) > width && !line.endsWith('",');
}
