import { msg } from '@/lib/i18n/text';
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
  /** Whether the traceback says that it left frames out, as rich does in a long stack. */
  hidesFrames?: boolean;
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

type Stack = Pick<ParsedException, 'frames' | 'hidesFrames'>;

/**
 * The frames to show unfolded: the user's own. If the first exception has none, its innermost frame
 * is shown, unless the user's frames may be among the hidden ones.
 */
export function mainFrames({ frames, hidesFrames }: Stack, isFirst: boolean): StackFrame[] {
  const own = frames.filter(({ isLibrary }) => !isLibrary);
  if (own.length > 0) return own.slice(0, MAX_MAIN_FRAMES);
  return isFirst && !hidesFrames ? frames.slice(0, 1) : [];
}

const FASTMCP_FILE = /-packages[\\/]fastmcp[\\/]/;

/** Says why no line of the user's code is shown, if the traceback may have hidden that line. */
export function hiddenFramesNote({ frames, hidesFrames }: Stack): string | undefined {
  if (!hidesFrames || frames.some(({ isLibrary }) => !isLibrary)) return undefined;
  return frames.some(({ file }) => FASTMCP_FILE.test(file))
    ? msg`FastMCP hid the middle of this traceback, where your line may be. To see it, start the server with FASTMCP_ENABLE_RICH_TRACEBACKS=false.`
    : msg`The server hid the middle of this traceback, where your line may be.`;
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
