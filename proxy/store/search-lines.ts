import { NumberColumn } from '@/lib/trace/columns';
import type { LineFile } from './line-file';

const SEARCHED_BYTES = 64 * 1024;
const [UNSEARCHED, MISS, HIT] = [0, 1, 2];

/**
 * Returns a test that is false only for a line whose bytes, read as Latin-1, match no pattern. Asking
 * about one line searches the next ones too, since a read for each would cost more than the search.
 */
export function searchLines(file: LineFile, patterns: RegExp[]): (position: number) => boolean {
  const verdicts = new NumberColumn(Uint8Array);
  const space = Buffer.allocUnsafe(SEARCHED_BYTES);
  const search = (first: number): void => {
    const lines = file.readSeveral(first, space);
    if (!lines) return;
    const { text, ends } = lines;
    const found = patterns.filter((pattern) => pattern.test(text));
    let start = 0;
    ends.forEach((end, index) => {
      const isHit = found.some((pattern) => pattern.test(text.slice(start, end)));
      verdicts.set(first + index, isHit ? HIT : MISS);
      start = end + 1;
    });
  };
  return (position) => {
    if (verdicts.get(position) === UNSEARCHED) search(position);
    return verdicts.get(position) !== MISS;
  };
}
