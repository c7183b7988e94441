import { ANCHOR_LENGTH, anchorOf, Anchors } from './anchors';
import { spellingsOf } from './spellings';

export interface Occurrence {
  start: number;
  end: number;
  secret: string;
}

const PIECE_LENGTH = 8;
const MAX_PIECES = 500_000;
const TOKEN = /^[\w.~+/=-]{16,4096}$/;
const TOKEN_RUN = /[\w.~+/-]{7,4096}[\w~+/-]/g;

/** Whether a secret could also be an ordinary word or number, as `postgres` or `123456` could. */
export function isWordLike(secret: string): boolean {
  return /^(?:[A-Za-z][a-z]{0,15}|[A-Z]{1,16}|\d{1,12})$/.test(secret);
}

/** Whether a secret is too unusual to be in a description by chance, unlike `read_only`. */
export function isDistinctive(secret: string): boolean {
  return !isWordLike(secret) && !/^[a-z_ -]{0,15}$/.test(secret);
}

/** Finds any number of secrets in a text, however each is spelled. */
export class SecretSearch {
  private readonly secretBySpelling = new Map<string, string>();
  private readonly lengths = new Anchors<number>();
  private readonly shortSpellings: string[] = [];
  private readonly secretByPiece = new Map<string, string>();

  constructor(secrets: Iterable<string>) {
    for (const secret of secrets) {
      for (const spelling of spellingsOf(secret)) {
        if (spelling.length >= ANCHOR_LENGTH) this.lengths.add(anchorOf(spelling), spelling.length);
        else if (spelling === secret) this.shortSpellings.push(spelling);
        if (spelling === secret || !this.secretBySpelling.has(spelling))
          this.secretBySpelling.set(spelling, secret);
      }
      if (TOKEN.test(secret) && this.secretByPiece.size < MAX_PIECES)
        for (let end = PIECE_LENGTH; end <= secret.length; end++)
          this.secretByPiece.set(secret.slice(end - PIECE_LENGTH, end), secret);
    }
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
    return [...line.matchAll(TOKEN_RUN)].flatMap(({ 0: run, index: start }) => {
      const secret = this.secretByPiece.get(run.slice(-PIECE_LENGTH));
      const isPart = secret?.includes(run) && isDistinctive(run);
      return secret && isPart ? { start, end: start + run.length, secret } : [];
    });
  }
}
