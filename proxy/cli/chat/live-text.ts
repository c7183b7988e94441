import { t } from '@/lib/i18n/text';
import { styled } from '@/lib/text/styled';
import { endLine, printBody, showsPieces, tellLines, writePiece } from '../terminal';

/** The end of a streaming text may yet turn out to be a tag, or half of a character. */
const UNSETTLED_END = /<\/?[a-z_]{0,9}$|[\ud800-\udbff]$/;

/**
 * Prints a text as it grows: a model's answer on stdout, or its reasoning on stderr. Outside a
 * terminal it prints whole lines, because only those can be cleared of a CI runner's commands.
 */
export class LiveText {
  private shown = '';
  private unfinishedLine = '';

  constructor(private readonly kind: 'text' | 'reasoning') {}

  update(whole: string, isComplete: boolean): void {
    const text = (isComplete ? whole : whole.replace(UNSETTLED_END, '')).trim();
    if (!text.startsWith(this.shown)) {
      if (this.shown.startsWith(text)) return;
      this.end();
      this.shown = '';
    }
    const piece = text.slice(this.shown.length);
    this.shown = text;
    if (piece !== '') this.write(piece);
  }

  /** Ends the line, so that other output can follow. */
  end(): void {
    if (this.unfinishedLine !== '') this.writeLine(this.unfinishedLine);
    this.unfinishedLine = '';
    endLine(this.stream);
  }

  private get stream(): NodeJS.WriteStream {
    return this.kind === 'text' ? process.stdout : process.stderr;
  }

  private write(piece: string): void {
    if (showsPieces(this.stream)) {
      writePiece(this.stream, this.kind === 'text' ? piece : styled('dim', piece));
      return;
    }
    const lines = (this.unfinishedLine + piece).split('\n');
    this.unfinishedLine = lines.pop() ?? '';
    for (const line of lines) this.writeLine(line);
  }

  private writeLine(line: string): void {
    if (this.kind === 'text') printBody(line);
    else tellLines([[styled('dim', `${t`reasoning`} | ${line}`)]]);
  }
}
