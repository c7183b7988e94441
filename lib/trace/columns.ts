// An object per row costs several hundred bytes, too many at a million rows. Columns hold the same
// data in typed arrays, in blocks, so that growing never copies.

const BLOCK_LENGTH = 4096;
const TEXT_BLOCK_BYTES = 64 * 1024;

type NumberBlock = Float64Array | Float32Array | Uint32Array | Uint16Array | Uint8Array;

export interface Column<Value> {
  get(index: number): Value;
  set(index: number, value: Value): void;
}

export class NumberColumn implements Column<number> {
  length = 0;
  private readonly blocks: (NumberBlock | undefined)[] = [];

  constructor(private readonly Block: new (length: number) => NumberBlock) {}

  get(index: number): number {
    return this.blocks[Math.floor(index / BLOCK_LENGTH)]?.[index % BLOCK_LENGTH] ?? 0;
  }

  set(index: number, value: number): void {
    const block = (this.blocks[Math.floor(index / BLOCK_LENGTH)] ??= new this.Block(BLOCK_LENGTH));
    block[index % BLOCK_LENGTH] = value;
    this.length = Math.max(this.length, index + 1);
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

interface Stored {
  start: number;
  length: number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Short texts, of at most a few hundred characters each. */
export class TextColumn implements Column<string> {
  private readonly starts = new NumberColumn(Uint32Array);
  private readonly lengths = new NumberColumn(Uint16Array);
  private readonly blocks: (Uint8Array | undefined)[] = [];
  private readonly firstTexts = new Map<string, Stored>();
  private latest = { text: '', start: 0, length: 0 };

  get(index: number): string {
    const start = this.starts.get(index);
    return decoder.decode(this.bytesFrom(start).subarray(0, this.lengths.get(index)));
  }

  set(index: number, text: string): void {
    if (text === '') {
      this.lengths.set(index, 0);
      return;
    }
    // Methods and names recur, and a burst repeats one text, so these texts are stored only once.
    const { start, length } =
      this.firstTexts.get(text) ?? (text === this.latest.text ? this.latest : this.append(text));
    this.starts.set(index, start);
    this.lengths.set(index, length);
  }

  private append(text: string): Stored {
    let start = this.latest.start + this.latest.length;
    const room = TEXT_BLOCK_BYTES - (start % TEXT_BLOCK_BYTES);
    if (room < text.length * 3) start += room;
    this.latest = { text, start, length: encoder.encodeInto(text, this.bytesFrom(start)).written };
    // A copy, because a slice of a frame's text would keep all of that text alive.
    if (this.firstTexts.size < SHARED_TEXTS)
      this.firstTexts.set(structuredClone(text), { start, length: this.latest.length });
    return this.latest;
  }

  private bytesFrom(start: number): Uint8Array {
    const block = Math.floor(start / TEXT_BLOCK_BYTES);
    this.blocks[block] ??= new Uint8Array(TEXT_BLOCK_BYTES);
    return this.blocks[block].subarray(start % TEXT_BLOCK_BYTES);
  }
}
