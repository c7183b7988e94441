import { formatCount } from '@/lib/text/units';

export interface StackFrame {
  file: string;
  line: number;
  column?: number;
  /** The function's name, if the traceback gives one. */
  name?: string;
  /** The line of source, if the traceback quotes it. */
  code?: string;
  isLibrary: boolean;
}

/** How an exception belongs to the one that holds it. `context` is Python's "During handling". */
export type Relation = 'cause' | 'context' | 'member';

export interface ParsedException {
  /** The type and the message, such as `KeyError: 'city'`. A message may have several lines. */
  summary: string;
  /** Innermost first. */
  frames: StackFrame[];
  /** The members of a group, then the cause. */
  inner: { relation: Relation; exception: ParsedException }[];
}

const LIBRARY_FILES = [
  /(?:^|[\\/])(?:site-packages|dist-packages|node_modules)[\\/]/,
  // Python's standard library is in lib/python3.12, and on Windows in Lib.
  /[\\/]lib(?:64)?[\\/]python\d[\d.]*t?[\\/]|^(?=.*\.py$).*\\Lib\\/,
  // These name no file: node:fs, <frozen importlib._bootstrap>, <string>.
  /^(?:node:|ext:|internal\/|<)/,
];

export function stackFrame(fields: Omit<StackFrame, 'isLibrary'>): StackFrame {
  return { ...fields, isLibrary: LIBRARY_FILES.some((pattern) => pattern.test(fields.file)) };
}

/** `server.py:14`, as editors and terminals read it. */
export function placeOf({ file, line, column }: StackFrame): string {
  return `${file}:${line}${column === undefined ? '' : `:${column}`}`;
}

const MAX_MAIN_FRAMES = 5;

/** The frames to show unfolded: the user's own, or for the first exception at least its innermost. */
export function mainFrames(frames: StackFrame[], isFirst: boolean): StackFrame[] {
  const own = frames.filter(({ isLibrary }) => !isLibrary);
  return own.length === 0 && isFirst ? frames.slice(0, 1) : own.slice(0, MAX_MAIN_FRAMES);
}

export function countOfFrames(folded: StackFrame[]): string {
  return folded.every(({ isLibrary }) => isLibrary)
    ? formatCount(folded.length, 'library frame')
    : formatCount(folded.length, 'more frame');
}

const LOG_RECORD =
  /^\s*(?:\[?\d{2,4}[-/:]\d\d[-/:]\d\d|\[?(?:DEBUG|INFO|WARN(?:ING)?|ERROR|CRITICAL)\b)/;

/** Whether a line starts with a time or a level, and so ends the message before it. */
export function startsLogRecord(line: string): boolean {
  return LOG_RECORD.test(line);
}

export function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
