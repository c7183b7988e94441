import { isLaunchNote } from '@/lib/problems/launch-note';
import { excerpt } from '@/lib/text/plain';

const REMEMBERED_LINES = 30;
const LINE_LENGTH = 500;
/** Blank lines and library stack frames, which would push the error itself out of view. */
const NOISE = /^\s*$|^\s+at .*(?:\bnode:|node_modules)|^Node\.js v\d/;

/** The end of a server's output, as evidence of why it hangs or has exited. */
export class LastLines {
  private readonly kept: string[] = [];

  get lines(): string[] {
    return [...this.kept];
  }

  /** Returns the line as it would be shown. */
  add(line: string): string {
    const shown = excerpt(line, LINE_LENGTH);
    if (NOISE.test(shown) || isLaunchNote(shown)) return shown;
    if (this.kept.push(shown) > REMEMBERED_LINES) this.kept.shift();
    return shown;
  }
}
