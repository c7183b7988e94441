// An object per row costs several hundred bytes, too many at a million rows. Columns hold the same
// data in typed arrays, in blocks, so that growing never copies.

const BLOCK_BITS = 12;
const BLOCK_LENGTH = 1 << BLOCK_BITS;
const TEXT_BLOCK_BYTES = 64 * 1024;

/** V8 keeps an access quick for at most four kinds of array. */
type NumberBlock = Float64Array | Float32Array | Uint32Array | Uint8Array;

export interface Column<Value> {
  get(index: number): Value;
  set(index: number, value: Value): void;
}

export class NumberColumn implements Column<number> {
  length = 0;
  private readonly blocks: (NumberBlock | undefined)[] = [];

  constructor(private readonly Block: new (length: number) => NumberBlock) {}

  get(index: number): number {
    return this.blocks[index >> BLOCK_BITS]?.[index % BLOCK_LENGTH] ?? 0;
  }

  set(index: number, value: number): void {
    const block = (this.blocks[index >> BLOCK_BITS] ??= new this.Block(BLOCK_LENGTH));
    block[index % BLOCK_LENGTH] = value;
    if (index >= this.length) this.length = index + 1;
  }

  push(value: number): number {
    this.set(this.length, value);
    return this.length - 1;
  }
}

/** Stores non-negative numbers or `undefined`. */
export class OptionalColumn implements Column<number | undefined> {
  private readonly plusOne: NumberColumn;

  constructor(Block: new (length: number) => NumberBlock) {
    this.plusOne = new NumberColumn(Block);
  }

  get(index: number): number | undefined {
    const stored = this.plusOne.get(index);
    return stored === 0 ? undefined : stored - 1;
  }

  set(index: number, value: number | undefined): void {
    this.plusOne.set(index, value === undefined ? 0 : value + 1);
  }
}

export class ChoiceColumn<Choice> implements Column<Choice> {
  private readonly codes = new NumberColumn(Uint8Array);

  constructor(private readonly choices: readonly [Choice, ...Choice[]]) {}

  get(index: number): Choice {
    return this.choices[this.codes.get(index)] ?? this.choices[0];
  }

  set(index: number, value: Choice): void {
    this.codes.set(index, this.choices.indexOf(value));
  }
}

const SHARED_TEXTS = 256;
const LENGTH_BYTES = 2;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Short texts, of at most a few hundred characters each. Each is stored as its length and its UTF-8. */
export class TextColumn implements Column<string> {
  /** Where each row's text is stored, or 0 if it is empty. */
  private readonly starts = new NumberColumn(Uint32Array);
  private readonly blocks: (Uint8Array | undefined)[] = [];
  private readonly firstTexts = new Map<string, number>();
  private latestText = '';
  private latestStart = 0;
  private end = 1;

  get(index: number): string {
    const start = this.starts.get(index);
    if (start === 0) return '';
    const block = this.blockAt(start);
    const from = (start % TEXT_BLOCK_BYTES) + LENGTH_BYTES;
    const length = (block[from - 2] ?? 0) * 256 + (block[from - 1] ?? 0);
    return decoder.decode(block.subarray(from, from + length));
  }

  set(index: number, text: string): void {
    if (text !== '') this.starts.set(index, this.startOf(text));
    else if (index < this.starts.length) this.starts.set(index, 0);
  }

  /** Methods and names recur, and a burst repeats one text, so these texts are stored only once. */
  private startOf(text: string): number {
    if (text === this.latestText) return this.latestStart;
    return this.firstTexts.get(text) ?? this.append(text);
  }

  private append(text: string): number {
    const room = TEXT_BLOCK_BYTES - (this.end % TEXT_BLOCK_BYTES);
    const start = room < LENGTH_BYTES + text.length * 3 ? this.end + room : this.end;
    const block = this.blockAt(start);
    const from = (start % TEXT_BLOCK_BYTES) + LENGTH_BYTES;
    const length = encodeAt(text, block, from);
    block[from - 2] = length >> 8;
    block[from - 1] = length & 255;
    this.end = start + LENGTH_BYTES + length;
    this.latestText = text;
    this.latestStart = start;
    // A copy, because a slice of a frame's text would keep all of that text alive.
    if (this.firstTexts.size < SHARED_TEXTS) this.firstTexts.set(structuredClone(text), start);
    return start;
  }

  private blockAt(start: number): Uint8Array {
    return (this.blocks[Math.floor(start / TEXT_BLOCK_BYTES)] ??= new Uint8Array(TEXT_BLOCK_BYTES));
  }
}

/** Returns the number of bytes. Copying a short ASCII text costs less than calling the encoder. */
function encodeAt(text: string, block: Uint8Array, from: number): number {
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 0x7f) return encoder.encodeInto(text, block.subarray(from)).written;
    block[from + index] = code;
  }
  return text.length;
}
