import { english } from '@/lib/i18n/text';
import {
  indentOf,
  stackFrame,
  startsLogRecord,
  type ParsedException,
  type Relation,
  type StackFrame,
} from './exception';

export const PYTHON_HEADER = english`Traceback (most recent call last):`;
export const CHAIN_SENTENCE = /^(?:The above exception was|During handling of the above)/;
export const HIDDEN_FRAMES = /^ *\.\.\. \d+ frames hidden \.\.\.$/;

const MAX_MESSAGE_LINES = 12;
/** An exception group is indented by two spaces, and each level of its members by two more. */
const GROUP_MARGIN = /^((?: {2})+)[|+](?: |$)/;
const MEMBER_RULE = /^ +(?:\+-)?\+-+ (?:\d+|\.\.\.) -+$/;
const CLOSING_RULE = /^ +\+-+$/;
// loguru marks one frame with `>`.
const FRAME = /^[> ] +File "(.+)", line (\d+)(?:, in (.+))?$/s;
const SUMMARY = /^[\p{L}_][\p{L}\d_.<>]{0,1000}(?::(?: |$)|$)/u;
const ERROR_SUMMARY = /^[\w.]*(?:Error|Exception)(?::|$)/;

/** Reads tracebacks as Python prints them, a line at a time. */
export class PythonReader {
  /** The outermost exception of each chain, with the number of the line where the chain ends. */
  readonly found: { exception: ParsedException; line: number }[] = [];
  private frames: StackFrame[] = [];
  private hasHeader = false;
  private hidesFrames = false;
  /** How the next exception is linked to the latest one. */
  private link: Relation | undefined;
  /** For each depth of group, the latest exception. */
  private latest: (ParsedException | undefined)[] = [];
  /** The exception whose message may go on in the next line. */
  private open: { exception: ParsedException; lines: number } | undefined;

  read(whole: string, line: number, next = ''): void {
    const [margin = '', indent = '  '] = GROUP_MARGIN.exec(whole) ?? [];
    const text = whole.slice(margin.length);
    const { open } = this;
    this.open = undefined;
    const [, file, number, name] = FRAME.exec(text) ?? [];
    if (text === '' || CLOSING_RULE.test(whole)) return;
    if (MEMBER_RULE.test(whole)) this.link = 'member';
    else if (CHAIN_SENTENCE.test(text)) this.link = text.startsWith('The') ? 'cause' : 'context';
    else if (text.endsWith(PYTHON_HEADER))
      [this.frames, this.hasHeader, this.hidesFrames] = [[], true, false];
    else if (this.hasHeader && HIDDEN_FRAMES.test(text)) this.hidesFrames = true;
    else if (file) this.frames.push(stackFrame({ file, line: Number(number), name }));
    else if (this.frames.length > 0 && indentOf(text) > 0) this.addCode(text);
    else if (this.isSummary(text)) this.addException(text, indent.length / 2 - 1, line);
    else if (open && open.lines < MAX_MESSAGE_LINES && continuesMessage(text, next)) {
      open.exception.summary += `\n${text}`;
      this.open = { ...open, lines: open.lines + 1 };
    } else if (!this.hasHeader) this.frames = [];
  }

  private addCode(text: string): void {
    const frame = this.frames.at(-1);
    if (frame && indentOf(text) >= 4 && /[^\s^~]/.test(text)) frame.code ??= text.trim();
  }

  /** Frames with no header are a syntax error's, the end of a traceback, or only a printed stack. */
  private isSummary(text: string): boolean {
    if (!SUMMARY.test(text) || startsLogRecord(text)) return false;
    if (this.frames.length === 0) return this.link !== undefined && !this.hasHeader;
    return this.hasHeader || ERROR_SUMMARY.test(text);
  }

  private addException(summary: string, depth: number, line: number): void {
    const { link, latest, found, hidesFrames } = this;
    const exception: ParsedException = {
      summary,
      frames: this.frames.reverse(),
      hidesFrames,
      inner: [],
    };
    const [group, before] = [latest[depth - 1], latest[depth]];
    const isChained = link !== undefined && link !== 'member' && before !== undefined;
    if (isChained) {
      exception.inner.push({ relation: link, exception: before });
      if (group) group.inner.splice(group.inner.findLastIndex(isMember), 1);
      else found.pop();
    }
    if (!group) found.push({ exception, line });
    else
      group.inner.splice(group.inner.findLastIndex(isMember) + 1, 0, {
        relation: 'member',
        exception,
      });
    latest.length = depth;
    latest.push(exception);
    [this.frames, this.hasHeader, this.hidesFrames, this.link] = [[], false, false, undefined];
    this.open = { exception, lines: 1 };
  }
}

function isMember({ relation }: { relation: Relation }): boolean {
  return relation === 'member';
}

/** The line before a traceback is the log message that introduces it. */
function continuesMessage(text: string, next: string): boolean {
  return !startsLogRecord(text) && !next.endsWith(PYTHON_HEADER);
}
