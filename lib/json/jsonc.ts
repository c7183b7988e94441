import { printParseErrorCode, visit, type JSONVisitor, type ParseError } from 'jsonc-parser';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { MAX_JSON_DEPTH } from '@/lib/limits';
import { LineIndex } from '@/lib/text/line-index';
import { quoted } from '@/lib/text/plain';
import { numberFromDigits } from './exact-number';
import { memberOffsets } from './jsonc-offsets';
import { toPointer } from './pointer';
import type { Json, JsonPath } from './value';

const SYNTAX_FAULTS: Partial<
  Record<ReturnType<typeof printParseErrorCode>, (place: string) => string>
> = {
  PropertyNameExpected: (place) => msg`${place}: A key in double quotes should come here.`,
  ValueExpected: (place) => msg`${place}: A value should come here.`,
  ColonExpected: (place) => msg`${place}: A colon is missing before this.`,
  CommaExpected: (place) => msg`${place}: A comma is missing before this.`,
  CloseBraceExpected: (place) => msg`${place}: A closing } is missing.`,
  CloseBracketExpected: (place) => msg`${place}: A closing ] is missing.`,
  EndOfFileExpected: (place) =>
    msg`${place}: This text follows the end of the JSON. Remove it, or check the brackets.`,
  UnexpectedEndOfComment: (place) => msg`${place}: This comment is never closed.`,
  UnexpectedEndOfString: (place) => msg`${place}: This string is not closed on its line.`,
  InvalidEscapeCharacter: (place) =>
    msg`${place}: This string has an invalid escape. Write a backslash twice: \\\\.`,
  InvalidUnicode: (place) =>
    msg`${place}: In this string, \\u is not followed by four digits. Write a backslash twice: \\\\.`,
  InvalidCharacter: (place) =>
    msg`${place}: This string holds a tab or another control character. Write a tab as \\t.`,
};

const PYTHON_LITERALS = new Map([
  ['true', 'true'],
  ['false', 'false'],
  ['none', 'null'],
]);

/** An array or an object whose end has not been reached. `key` is that of the member being read. */
type OpenValue = Json[] | { members: Map<string, Json>; key: string };

/** JSON with comments and trailing commas. Its errors give the file, line and column. */
export class JsoncDocument {
  /** Undefined if the text has only whitespace and comments. */
  readonly value: Json | undefined;
  private rootOffset = 0;
  /** By the pointer of an array or object. Places are found on demand, since few are ever needed. */
  private readonly offsets = new Map<string, Map<string | number, number>>();
  private readonly lines: LineIndex;

  constructor(
    private readonly text: string,
    private readonly name: string,
    private readonly repeatedKeys: 'refused' | 'last wins' = 'refused',
  ) {
    this.lines = new LineIndex(text);
    this.value = this.parse();
  }

  lineOf(path: JsonPath): number {
    return this.lines.lineAt(this.offsetOf(path));
  }

  /** `file:line:column` of a value's key, or of its nearest ancestor if the value is missing. */
  placeOf(path: JsonPath): string {
    return this.placeAt(this.offsetOf(path));
  }

  private offsetOf(path: JsonPath): number {
    const [parent, step] = [path.slice(0, -1), path.at(-1)];
    if (step === undefined) return this.rootOffset;
    const pointer = toPointer(parent);
    const members = this.offsets.get(pointer) ?? memberOffsets(this.text, parent);
    this.offsets.set(pointer, members);
    return members.get(step) ?? this.offsetOf(parent);
  }

  private placeAt(offset: number): string {
    return `${this.name}:${this.lines.lineAt(offset)}:${this.lines.columnAt(offset)}`;
  }

  /** Builds the value directly, because a syntax tree takes some fifty times the size of its text. */
  private parse(): Json | undefined {
    const top: Json[] = [];
    const open: OpenValue[] = [];
    const add = (value: Json): void => {
      const holder = open.at(-1) ?? top;
      if (Array.isArray(holder)) holder.push(value);
      else holder.members.set(holder.key, value);
    };
    const begin = (offset: number, value: OpenValue): void => {
      if (open.length === 0) this.rootOffset = offset;
      // The parser is recursive, so deep nesting is refused before it can overflow the stack.
      if (open.push(value) > MAX_JSON_DEPTH)
        throw new InputError(
          msg`${this.placeAt(offset)}: The JSON is nested deeper than the limit of ${MAX_JSON_DEPTH} levels.`,
        );
    };
    const end = (): void => {
      const value = open.pop() ?? [];
      // An array that has grown has room to spare, which its copy does not.
      add(Array.isArray(value) ? value.slice() : Object.fromEntries(value.members));
    };
    const visitor: JSONVisitor = {
      onArrayBegin: (offset) => {
        begin(offset, []);
      },
      onObjectBegin: (offset) => {
        begin(offset, { members: new Map(), key: '' });
      },
      onArrayEnd: end,
      onObjectEnd: end,
      onObjectProperty: (key, offset) => {
        const holder = open.at(-1);
        if (!holder || Array.isArray(holder)) return;
        if (holder.members.has(key) && this.repeatedKeys === 'refused')
          throw new InputError(
            msg`${this.placeAt(offset)}: The key ${quoted(key)} appears twice. Keep one.`,
          );
        holder.key = key;
      },
      onLiteralValue: (value: Json, offset, length) => {
        const isNumber = typeof value === 'number';
        add(isNumber ? numberFromDigits(this.text.slice(offset, offset + length)) : value);
      },
      onError: (error, offset, length) => {
        throw this.syntaxFault({ error, offset, length });
      },
    };
    visit(this.text, visitor, { allowTrailingComma: true, allowEmptyContent: true });
    return top[0];
  }

  private syntaxFault({ error, offset, length }: ParseError): InputError {
    const place = this.placeAt(offset);
    return new InputError(
      SYNTAX_FAULTS[printParseErrorCode(error)]?.(place) ??
        describeUnexpected(place, this.text.slice(offset, offset + length)),
    );
  }
}

function describeUnexpected(place: string, word: string): string {
  const literal = PYTHON_LITERALS.get(word.toLowerCase());
  if (literal) return msg`${place}: JSON writes this as ${literal}.`;
  if (word.startsWith('#')) return msg`${place}: A comment begins with //.`;
  if (word.startsWith('```'))
    return msg`${place}: This is the fence of a Markdown block. Remove it, and the one at the end.`;
  return msg`${place}: JSON cannot have ${quoted(word.slice(0, 1))} here. Put text in straight double quotes, and use plain ASCII commas, colons and spaces.`;
}
