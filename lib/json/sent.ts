import { MAX_JSON_DEPTH } from '@/lib/limits';
import { closes, OPEN_ARRAY, opens, QUOTE, separates } from './characters';
import { numberFromDigits } from './exact-number';
import { endOfString, JsonDepthError, stringifyJson } from './text';
import type { Json } from './value';

/** The end of a value that is longer than this is remembered, so that it is scanned once. */
const LONG_VALUE = 1000;

/** A value whose arrays and objects may still be the text that was sent. */
export type SentValue = Json | SentContainer;
export type Member = [key: string | number, value: SentValue];

interface Source {
  text: string;
  /** The ends of long containers and strings, by their starts. */
  ends: Map<number, number>;
}

/**
 * An array or object in a JSON text, which is read only as far as it is looked at. A JavaScript
 * object would move keys such as "10" to the front, and keep only one of a repeated key.
 */
export class SentContainer {
  readonly isArray: boolean;
  private counted: number | undefined;
  /** Only long containers keep their members, so that a search does not build the whole value. */
  private kept: Member[] | undefined;

  constructor(
    private readonly source: Source,
    private readonly start: number,
    private readonly end: number,
  ) {
    this.isArray = source.text.charCodeAt(start) === OPEN_ARRAY;
  }

  get size(): number {
    return (this.counted ??= this.scan());
  }

  members(): Member[] {
    if (this.kept) return this.kept;
    const members: Member[] = [];
    const { source, isArray } = this;
    this.counted = this.scan((keyStart, start, end) => {
      const key = isArray ? members.length : readString(source.text, keyStart);
      members.push([key, readValue(source, start, end)]);
    });
    if (this.end - this.start > LONG_VALUE) this.kept = members;
    return members;
  }

  /** False if no key or value in it can contain this lower-case text. It saves reading the members. */
  mayContain(wanted: string): boolean {
    if (this.end - this.start > LONG_VALUE) return true;
    const text = this.source.text.slice(this.start, this.end);
    return text.includes('\\') || text.toLowerCase().includes(wanted);
  }

  /** Visits the offsets of each member, and returns how many there are. */
  private scan(visit?: (keyStart: number, start: number, end: number) => void): number {
    const { text } = this.source;
    let count = 0;
    for (let next = nextToken(text, this.start + 1); !closes(text.charCodeAt(next)); count++) {
      const start = this.isArray ? next : nextToken(text, endOfString(text, next + 1));
      const end = endOfValue(this.source, start);
      visit?.(next, start, end);
      next = nextToken(text, end);
    }
    return count;
  }
}

/** Undefined if the text is not JSON, or is nested too deeply. */
export function readAsSent(text: string): SentValue | undefined {
  try {
    JSON.parse(text);
    return readValidAsSent(text);
  } catch {
    return undefined;
  }
}

/** Only for a text that `parseJson` has already accepted. */
export function readValidAsSent(text: string): SentValue {
  const source = { text, ends: new Map<number, number>() };
  const start = nextToken(text, 0);
  return readValue(source, start, endOfValue(source, start));
}

/** Indented JSON, with the members in the order and number that they were sent. */
export function formatAsSent(value: SentValue, indent = ''): string {
  if (!(value instanceof SentContainer)) return stringifyJson(value, 2);
  const inner = `${indent}  `;
  const lines = value.members().map(([key, member]) => {
    const label = value.isArray ? '' : `${JSON.stringify(key)}: `;
    return inner + label + formatAsSent(member, inner);
  });
  const body = lines.length > 0 ? `\n${lines.join(',\n')}\n${indent}` : '';
  return value.isArray ? `[${body}]` : `{${body}}`;
}

function readValue(source: Source, start: number, end: number): SentValue {
  const { text } = source;
  const first = text.charCodeAt(start);
  if (opens(first)) return new SentContainer(source, start, end);
  if (first === QUOTE) return readString(text, start, end);
  const word = text.slice(start, end);
  if (word === 'true' || word === 'false') return word === 'true';
  return word === 'null' ? null : numberFromDigits(word);
}

function readString(text: string, start: number, end = endOfString(text, start + 1)): string {
  const inside = text.slice(start + 1, end - 1);
  return inside.includes('\\') ? (JSON.parse(text.slice(start, end)) as string) : inside;
}

function endOfValue(source: Source, start: number): number {
  const { text } = source;
  const first = text.charCodeAt(start);
  if (first === QUOTE) return source.ends.get(start) ?? endOfString(text, start + 1);
  if (opens(first)) return source.ends.get(start) ?? endOfContainer(source, start);
  let end = start;
  while (end < text.length && !separates(text.charCodeAt(end)) && !closes(text.charCodeAt(end)))
    end++;
  return end;
}

function endOfContainer({ text, ends }: Source, start: number): number {
  const open = [start];
  let next = start + 1;
  while (open.length > 0) {
    const code = text.charCodeAt(next++);
    if (code === QUOTE) {
      const opened = next - 1;
      next = endOfString(text, next);
      if (next - opened > LONG_VALUE) ends.set(opened, next);
    } else if (opens(code)) {
      if (open.push(next - 1) > MAX_JSON_DEPTH) throw new JsonDepthError();
    } else if (closes(code)) {
      const opened = open.pop() ?? start;
      if (next - opened > LONG_VALUE) ends.set(opened, next);
    }
  }
  return next;
}

function nextToken(text: string, from: number): number {
  let next = from;
  while (separates(text.charCodeAt(next))) next++;
  return next;
}
