import { msg } from '@/lib/i18n/text';
import { indexesWithColours, withoutColours } from '@/lib/masking/colours';
import { MASK } from '@/lib/masking/redact';
import {
  isDistinctive,
  isWordLike,
  SecretSearch,
  type Occurrence,
} from '@/lib/masking/secret-search';
import { rewriteEvent, rewriteText, type EventText } from './event-texts';
import { cutLike } from './model-texts';
import type { Secret, SecretFinder } from './secret-finder';

/** The user's corrections to what was found. */
export interface MaskChoices {
  added: string[];
  released: string[];
}

export interface MaskedSecret extends Secret {
  /** In how many places it is masked. */
  masked: number;
  /** In how many places it stays, because it is part of a name, a key, an id or a schema. */
  kept: number;
}

const ADDED = msg`added by you`;

/** The second pass of an export: it masks what the finder found in the whole trace. */
export class SecretMasker {
  private readonly met = new Map<string, MaskedSecret>();
  private readonly added: Set<string>;
  private readonly released: Set<string>;
  private readonly search: SecretSearch;
  /** For each stream that has begun, its masked deltas that are still to come. */
  private readonly deltas = new Map<string, Iterator<string, undefined>>();

  constructor(
    private readonly finder: SecretFinder,
    { added, released }: MaskChoices,
  ) {
    this.added = new Set(added.filter(Boolean));
    this.released = new Set(released.filter((value) => !this.added.has(value)));
    const sought = [...finder.sought.keys()].filter((value) => !this.released.has(value));
    this.search = new SecretSearch(new Set([...sought, ...this.added]));
    for (const value of this.added) this.entryFor(value);
  }

  /** The added values, and then the secrets in the lines so far, in the order of their first places. */
  get secrets(): MaskedSecret[] {
    return [...this.met.values()].filter(
      ({ value, masked, kept }) => masked + kept > 0 || this.added.has(value),
    );
  }

  maskLine(line: string): string {
    return rewriteEvent(line, this.rewrite);
  }

  private readonly rewrite = (text: EventText): string => {
    if (text.stream !== undefined) return this.nextDelta(text.stream);
    return text.part === 'structure' ? this.keep(text.text) : this.mask(text);
  };

  private nextDelta(stream: string): string {
    let deltas = this.deltas.get(stream);
    if (!deltas) {
      const pieces = this.finder.streams.get(stream) ?? [];
      deltas = cutLike(pieces, rewriteText(pieces.join(''), this.rewrite)).values();
      this.deltas.set(stream, deltas);
    }
    return deltas.next().value ?? '';
  }

  private keep(text: string): string {
    for (const { secret } of this.search.find(text))
      if (isDistinctive(secret) || this.added.has(secret)) this.entryFor(secret).kept++;
    return text;
  }

  /** Finds all secrets before masking any, because a mask could hide another secret's name or start. */
  private mask(coloured: EventText): string {
    const { text } = coloured;
    const eventText = { ...coloured, text: withoutColours(text) };
    const located = this.finder
      .locate(eventText)
      .filter(({ value }) => !this.released.has(value))
      .map(({ start, value, reason }) => {
        this.entryFor(value, reason);
        return { start, end: start + value.length, secret: value };
      });
    const found = [...located, ...this.soughtIn(eventText)];
    if (found.length === 0) return text;
    const indexOf = indexesWithColours(text);
    let [masked, copied, covered] = ['', 0, -1];
    for (const { start, end, secret } of found.sort((a, b) => a.start - b.start || b.end - a.end)) {
      if (end <= covered) continue;
      if (start > covered) masked += text.slice(copied, indexOf(start)) + MASK;
      this.entryFor(secret).masked++;
      [covered, copied] = [end, indexOf(end - 1) + 1];
    }
    return masked + text.slice(copied);
  }

  private soughtIn({ text, part, isNumber, isOutput, isJson }: EventText): Occurrence[] {
    if (isJson) return this.search.find(text).filter(({ secret }) => secret === text.trim());
    const whole = this.search.find(text).filter((found) => {
      const { secret } = found;
      // A number that merely equals a secret is left, because a mask would change its type.
      if (isNumber) return secret === text && this.added.has(secret);
      if (this.added.has(secret) || isDistinctive(secret)) return true;
      return part === 'data' && (!isWordLike(secret) || isWholeWord(text, found));
    });
    if (isNumber || part !== 'data') return whole;
    const parts = isOutput ? this.search.findParts(text) : [];
    return [...whole, ...parts, ...this.search.findCutOff(text)];
  }

  private entryFor(value: string, located = ''): MaskedSecret {
    const known = this.met.get(value);
    if (known) return known;
    const reason = this.added.has(value) ? ADDED : (this.finder.sought.get(value) ?? located);
    // A slice would keep its whole event in memory.
    const entry = structuredClone({ value, reason, masked: 0, kept: 0 });
    this.met.set(entry.value, entry);
    return entry;
  }
}

/** False for `swordfish` in `swordfish_query` or `swordfish://`, and true after an escape like `\n`. */
function isWholeWord(text: string, { start, end }: Occurrence): boolean {
  const before = text.slice(Math.max(start - 3, 0), start);
  return (
    /(?:^|\W|\\[nrt]|%[\dA-F]{2})$/.test(before) && !/^(?:\w|:\/\/)/.test(text.slice(end, end + 3))
  );
}
