import {
  findNodeAtLocation,
  parseTree,
  printParseErrorCode,
  visit,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { InputError } from '@/lib/errors';
import { MAX_JSON_DEPTH } from '@/lib/limits';
import { quoted } from '@/lib/text/plain';
import { numberFromDigits } from './exact-number';
import type { Json, JsonPath } from './value';

const SYNTAX_FAULTS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: 'A key in double quotes should come here.',
  ValueExpected: 'A value should come here.',
  ColonExpected: 'A colon is missing before this.',
  CommaExpected: 'A comma is missing before this.',
  CloseBraceExpected: 'A closing } is missing.',
  CloseBracketExpected: 'A closing ] is missing.',
  EndOfFileExpected: 'This text follows the end of the JSON. Remove it, or check the brackets.',
  UnexpectedEndOfComment: 'This comment is never closed.',
  UnexpectedEndOfString: 'This string is not closed on its line.',
  InvalidEscapeCharacter: 'This string has an invalid escape. Write a backslash twice: \\\\.',
  InvalidUnicode:
    'In this string, \\u is not followed by four digits. Write a backslash twice: \\\\.',
  InvalidCharacter: 'This string holds a tab or another control character. Write a tab as \\t.',
};

/** JSON with comments and trailing commas. Its errors give the file, line and column. */
export class JsoncDocument {
  /** Undefined if the text has only whitespace and comments. */
  readonly value: Json | undefined;
  private readonly root: Node | undefined;
  private readonly lineStarts: number[];

  constructor(
    private readonly text: string,
    private readonly name: string,
    private readonly repeatedKeys: 'refused' | 'last wins' = 'refused',
  ) {
    this.lineStarts = [
      0,
      ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
    ];
    this.checkDepth();
    const errors: ParseError[] = [];
    this.root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (errors[0]) throw this.syntaxFault(errors[0]);
    this.value = this.root && this.valueOf(this.root);
  }

  lineOf(path: JsonPath): number {
    return this.lineAt(this.offsetOf(path));
  }

  /** `file:line:column` of a value's key, or of its nearest ancestor if the value is missing. */
  placeOf(path: JsonPath): string {
    return this.placeAt(this.offsetOf(path));
  }

  private offsetOf(path: JsonPath): number {
    const node = this.root && findNodeAtLocation(this.root, [...path]);
    if (node) return (node.parent?.type === 'property' ? node.parent : node).offset;
    return path.length > 0 ? this.offsetOf(path.slice(0, -1)) : 0;
  }

  private lineAt(offset: number): number {
    let [low, high] = [1, this.lineStarts.length];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.lineStarts[middle - 1] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  private placeAt(offset: number): string {
    const line = this.lineAt(offset);
    return `${this.name}:${line}:${offset - (this.lineStarts[line - 1] ?? 0) + 1}`;
  }

  /** The parser is recursive, so deep nesting is refused before it can overflow the stack. */
  private checkDepth(): void {
    let depth = 0;
    const enter = (offset: number): void => {
      if (++depth > MAX_JSON_DEPTH) {
        throw new InputError(
          `${this.placeAt(offset)}: The JSON is nested deeper than the limit of ${MAX_JSON_DEPTH} levels.`,
        );
      }
    };
    const leave = (): number => depth--;
    visit(this.text, {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
    });
  }

  private syntaxFault({ error, offset, length }: ParseError): InputError {
    const fault =
      SYNTAX_FAULTS[printParseErrorCode(error)] ??
      describeUnexpected(this.text.slice(offset, offset + length));
    return new InputError(`${this.placeAt(offset)}: ${fault}`);
  }

  private valueOf({ type, value, offset, length, children = [] }: Node): Json {
    if (type === 'number') return numberFromDigits(this.text.slice(offset, offset + length));
    if (type === 'array') return children.map((child) => this.valueOf(child));
    if (type !== 'object') return value as Json;
    const entries = new Map<string, Json>();
    for (const { children: [key, member] = [], offset: start } of children) {
      const name = String(key?.value);
      if (entries.has(name) && this.repeatedKeys === 'refused')
        throw new InputError(
          `${this.placeAt(start)}: The key ${quoted(name)} appears twice. Keep one.`,
        );
      entries.set(name, member ? this.valueOf(member) : null);
    }
    return Object.fromEntries(entries);
  }
}

function describeUnexpected(word: string): string {
  const literal = (
    { true: 'true', false: 'false', none: 'null' } as Partial<Record<string, string>>
  )[/^(?:true|false|none)$/i.exec(word)?.[0].toLowerCase() ?? ''];
  if (literal) return `JSON writes this as ${literal}.`;
  if (word.startsWith('#')) return 'A comment begins with //.';
  if (word.startsWith('```'))
    return 'This is the fence of a Markdown block. Remove it, and the one at the end.';
  return `JSON cannot have ${quoted(word.slice(0, 1))} here. Put text in straight double quotes, and use plain ASCII commas, colons and spaces.`;
}
