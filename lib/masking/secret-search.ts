import { countWhile } from '@/lib/binary-search';
import { ANCHOR_LENGTH, anchorOf, Anchors } from './anchors';
import { spellingsOf } from './spellings';

export interface Occurrence {
  start: number;
  end: number;
  secret: string;
}

const PIECE_LENGTH = 8;
const START_LENGTH = 12;
const LONGEST_CUT = 512;
const MAX_PIECES = 500_000;
const TOKEN = /^[\w.~+/=-]{16,4096}$/;
/** The dots of an ellipsis end a run. */
const TOKEN_RUN = /(?:[\w~+/-]|(?<!\.)\.(?=[\w~+/-])){8,4096}/g;

/** Whether a secret could also be an ordinary word or number, as `postgres` or `123456` could. */
export function isWordLike(secret: string): boolean {
  return /^(?:[A-Za-z][a-z]{0,15}|[A-Z]{1,16}|\d{1,12})$/.test(secret);
}

/** Whether a secret is too unusual to be in a description by chance, unlike `read_only`. */
export function isDistinctive(secret: string): boolean {
  return !isWordLike(secret) && !/^[a-z_ -]{0,15}$/.test(secret);
}

/** Whether a value has a long run of both letters and digits, which no word of a description has. */
export function looksGenerated(value: string): boolean {
  const runs = value.match(/[A-Za-z\d]{8,}/g) ?? [];
  return runs.some((run) => /\d/.test(run) && /\D/.test(run));
}

/** Finds any number of secrets in a text, however each is spelled. */
export class SecretSearch {
  private readonly secretBySpelling = new Map<string, string>();
  private readonly lengths = new Anchors<number>();
  private readonly shortSpellings: string[] = [];
  private readonly secretByPiece = new Map<string, string>();
  /** The secrets that are long enough to be known by their start. */
  private readonly sorted: string[] = [];

  constructor(secrets: Iterable<string>) {
    for (const secret of secrets) {
      for (const spelling of spellingsOf(secret)) {
        if (spelling.length >= ANCHOR_LENGTH) this.lengths.add(anchorOf(spelling), spelling.length);
        else if (spelling === secret) this.shortSpellings.push(spelling);
        if (spelling === secret || !this.secretBySpelling.has(spelling))
          this.secretBySpelling.set(spelling, secret);
      }
      if (secret.length > START_LENGTH) this.sorted.push(secret);
      if (TOKEN.test(secret) && this.secretByPiece.size < MAX_PIECES)
        for (let end = PIECE_LENGTH; end <= secret.length; end++)
          this.secretByPiece.set(secret.slice(end - PIECE_LENGTH, end), secret);
    }
    this.sorted.sort();
  }

  find(text: string): Occurrence[] {
    const found: Occurrence[] = [];
    const check = (start: number, length: number): void => {
      const end = start + length;
      const secret = this.secretBySpelling.get(text.slice(start, end));
      if (secret !== undefined && end <= text.length) found.push({ start, end, secret });
    };
    this.lengths.scan(text, check);
    for (const short of this.shortSpellings)
      for (let at = text.indexOf(short); at >= 0; at = text.indexOf(short, at + 1))
        check(at, short.length);
    return found;
  }

  /** Finds the parts of a token that a logger wrapped over several lines, or cut short. */
  findParts(line: string): Occurrence[] {
    if (this.secretByPiece.size === 0) return [];
    return [...line.matchAll(TOKEN_RUN)]
      .flatMap(({ 0: run, index }) => [this.partAtEnd(run, index), this.partAtStart(run, index)])
      .flatMap((part) => (part && isDistinctive(line.slice(part.start, part.end)) ? part : []));
  }

  /** Finds the start of a secret of any characters, at the end of a text that was cut short. */
  findCutOff(text: string): Occurrence[] {
    if (this.sorted.length === 0 || text.length < START_LENGTH) return [];
    const end = text.trimEnd().length;
    const from = Math.max(end - LONGEST_CUT, 0);
    const found: Occurrence[] = [];
    this.lengths.scan(text.slice(from, end), (offset) => {
      const rest = text.slice(from + offset, end);
      const secret = rest.length >= START_LENGTH && this.secretStartingWith(rest);
      if (secret && secret !== rest && isDistinctive(rest))
        found.push({ start: from + offset, end, secret });
    });
    return found;
  }

  /** All JWTs begin alike, so a trace can have thousands of secrets with one start. */
  private secretStartingWith(start: string): string | undefined {
    const { sorted } = this;
    const next = sorted[countWhile(sorted.length, (place) => (sorted[place] ?? '') < start)];
    return next?.startsWith(start) ? next : undefined;
  }

  /** The whole run, or a token's first part after other text, as in `/v1/Abc`. */
  private partAtEnd(run: string, index: number): Occurrence | undefined {
    const piece = run.slice(-PIECE_LENGTH);
    const secret = this.secretByPiece.get(piece);
    if (!secret) return undefined;
    const end = index + run.length;
    if (secret.includes(run)) return { start: index, end, secret };
    for (let at = secret.lastIndexOf(piece); at >= 0; at--) {
      const part = secret.slice(0, at + PIECE_LENGTH);
      if (part.endsWith(piece) && run.endsWith(part))
        return { start: end - part.length, end, secret };
    }
    return undefined;
  }

  /** A token's last part before other text, as in `xyz/items`. */
  private partAtStart(run: string, start: number): Occurrence | undefined {
    const piece = run.slice(0, PIECE_LENGTH);
    const secret = this.secretByPiece.get(piece);
    if (!secret) return undefined;
    for (let at = secret.indexOf(piece); at >= 0; at = secret.indexOf(piece, at + 1))
      if (run.startsWith(secret.slice(at)))
        return { start, end: start + secret.length - at, secret };
    return undefined;
  }
}
