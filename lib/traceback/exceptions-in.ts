import { msg } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { isObject, type Json } from '@/lib/json/value';
import { excerpt, plainText } from '@/lib/text/plain';
import { placeOf, type ParsedException, type Relation, type StackFrame } from './exception';
import { isNodeStackLine, nodeExceptions } from './node';
import { PYTHON_HEADER, PythonReader } from './python';
import { startsRichTraceback, withoutRichLayout } from './rich';

const MAX_EXCEPTIONS = 20;
/** A chain or a group can be of any length, so only its outermost part is searched. */
const MAX_LINKS = 200;
const MAX_FRAMES = 200;
const MAX_SUMMARY_LENGTH = 1000;
const LABELS: Record<Relation | 'outer' | 'earlier', string> = {
  cause: msg`Caused by`,
  context: msg`While handling`,
  member: msg`In the group`,
  outer: msg`Wrapped in`,
  earlier: msg`Logged earlier`,
};

export interface ShownException {
  /** How it is related to those before it, such as "Caused by". The first has no label. */
  label: string | undefined;
  summary: string;
  /** Innermost first. */
  frames: StackFrame[];
  hidesFrames?: boolean;
}

interface Link {
  exception: ParsedException;
  relation: keyof typeof LABELS;
  holder?: Link;
}

/** Whether a line is the first that shows a traceback to be one. */
export function startsTraceback(line: string): boolean {
  const text = plainText(line).trimEnd();
  return text.endsWith(PYTHON_HEADER) || startsRichTraceback(text) || isNodeStackLine(text);
}

/**
 * The exceptions in a server's output. The first is the likeliest cause of a failure: in the last
 * traceback, the outermost exception that passed through the user's own code.
 */
export function exceptionsIn(output: string[]): ShownException[] {
  const lines = withoutRichLayout(output.flatMap(linesOf));
  const python = new PythonReader();
  lines.forEach((line, index) => {
    python.read(line, index, lines[index + 1]);
  });
  const links = [...python.found, ...nodeExceptions(lines)]
    .sort((a, b) => b.line - a.line)
    .slice(0, MAX_EXCEPTIONS)
    .flatMap(({ exception }) => inOrderOfUse(exception));

  // An exception that is logged and raised again is printed twice.
  const shown = new Map<string, ShownException>();
  for (const { exception, relation } of links) {
    const { frames, hidesFrames } = exception;
    const summary = excerpt(exception.summary, MAX_SUMMARY_LENGTH);
    const key = `${summary} ${frames[0] ? placeOf(frames[0]) : ''}`;
    const label = shown.size === 0 ? undefined : LABELS[relation];
    if (!shown.has(key))
      shown.set(key, { label, summary, frames: frames.slice(0, MAX_FRAMES), hidesFrames });
  }
  return [...shown.values()].slice(0, MAX_EXCEPTIONS);
}

/** A structured logger writes a traceback as one string in a line of JSON. */
function linesOf(line: string): string[] {
  const record = line.startsWith('{') && line.includes('\\n') ? tryParseJson(line) : undefined;
  return (record === undefined ? [line] : textsWithLines(record))
    .flatMap((text) => plainText(text).split('\n'))
    .map((text) => text.trimEnd());
}

function textsWithLines(value: Json | undefined): string[] {
  if (typeof value === 'string') return value.includes('\n') ? [value, ''] : [];
  return isObject(value) ? Object.values(value).flatMap(textsWithLines) : [];
}

/** Puts the exception to read first at the start, and the SDK's wrappers around it at the end. */
function inOrderOfUse(outermost: ParsedException): Link[] {
  const links: Link[] = [];
  const visit = (link: Link): void => {
    if (links.length === MAX_LINKS) return;
    links.push(link);
    for (const inner of link.exception.inner) visit({ ...inner, holder: link });
  };
  visit({ exception: outermost, relation: 'outer' });

  const own = links.filter(({ exception }) => exception.frames.some((frame) => !frame.isLibrary));
  const lead =
    own.find(({ exception }) => exception.inner.every(({ relation }) => relation !== 'member')) ??
    own[0] ??
    links.findLast(({ relation }) => relation !== 'context');
  if (!lead) return [];
  const outer: Link[] = [];
  for (let link = lead.holder; link; link = link.holder) outer.push(link);
  return [
    { ...lead, relation: 'earlier' },
    ...links.filter((link) => link !== lead && !outer.includes(link)),
    ...outer.map((link): Link => ({ ...link, relation: 'outer' })),
  ];
}
