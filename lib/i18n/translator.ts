import { setupI18n, type I18n } from '@lingui/core';
import { RecentMap } from '@/lib/recent-map';
import type { Catalogue } from './catalogue';
import { fitted, markFor } from './punctuation';
import { splitOutsideQuotes, withBlankQuotes } from './quotes';
import { Recognizer, type Recognized } from './recognizer';
import { idOf, keyOf, literalsOf } from './template';

const SENTENCE_BREAK = /((?<!\s)\s*\n\s*|(?<=[.?!]) +)/;
const CLAUSE_BREAK = /((?<!\s)\s*\n\s*|(?<=[.?!]) +|; )/;
const LIST_BREAK = /([,;:] )/;
/** Such as `2 passed, 1 failed`, whose last message would take all before it for its number. */
const TALLY = /^\d[^.]*, \d[^.]*$/;
const PLACE_IN_FILE = /^.+?:\d+:\d+: /;
/** No message has more sentences and lines than this. */
const MAX_PIECES = 12;
/** A text stays English from the point at which it has needed this many searches of the catalogue. */
const MAX_SEARCHES = 400;
/** A JSON Pointer may have this many spaces, and still be found as a sentence's subject. */
const MAX_SPACES_IN_SUBJECT = 3;
/** Matches English that is left, such as `Invalid name`, but not `Claude Desktop` or `--api messages`. */
const PROSE = /[a-z] (?<!--[a-z-]+ )[a-z]{2,}(?: |$)/;
const MARK = '\uE000';

/** A text in the chosen language, and how many characters of the English the catalogue accounts for. */
interface Translation {
  text: string;
  known: number;
  /** Whether its message has so few words, as in `{0} and {1}`, that any text may fit it. */
  isVague?: boolean;
}

const unknown = (text: string): Translation => ({ text, known: 0 });

/** Formats one language's messages, and translates finished English texts by finding their messages. */
export class Translator {
  readonly language: string;
  private readonly lingui: I18n;
  private readonly recognizer: Recognizer;
  private readonly translations = new RecentMap<string, Translation>(5000);
  private searches = 0;

  constructor(private readonly catalogue: Catalogue) {
    const { language, messages } = catalogue;
    this.language = language;
    this.lingui = setupI18n({ locale: language, messages: { [language]: messages } });
    this.recognizer = new Recognizer(catalogue);
  }

  /** Undefined if the catalogue lacks the message. */
  format<Value>(
    literals: readonly string[],
    values: Value[],
    context?: string,
  ): (string | Value)[] | undefined {
    const key = keyOf(idOf(literals), context);
    if (!Object.hasOwn(this.catalogue.messages, key)) return undefined;
    this.searches = 0;
    return this.fill(key, values, (value) => this.translateValue(value).text);
  }

  localize(text: string): string {
    this.searches = 0;
    return this.translatePieces(text, SENTENCE_BREAK).text;
  }

  /**
   * In a translation, `{0}` is a value as it is, `{t0}` is that value translated, and `n0` is its number,
   * for a plural. Lingui gets marks in place of values, because it would decode the `\x64` in a path.
   */
  private fill<Value>(
    key: string,
    values: Value[],
    translateValue: (value: string) => string,
  ): (string | Value)[] {
    const marks = values.flatMap((value, index): [string, string | number][] => [
      [`${index}`, `${MARK}${index}${MARK}`],
      [`t${index}`, `${MARK}t${index}${MARK}`],
      [`n${index}`, Number(typeof value === 'string' ? value.replaceAll(',', '') : value)],
    ]);
    const parts = this.lingui._(key, Object.fromEntries(marks)).split(MARK);
    const filled: (string | Value)[] = [...parts];
    for (let place = 1; place < parts.length; place += 2) {
      const name = parts[place] ?? '';
      const value = values[Number(name.replace('t', ''))] as Value;
      filled[place] = value;
      if (!name.startsWith('t') || typeof value !== 'string') continue;
      // The translator cannot know whether such a value will begin or end with a Latin letter.
      const [before, start] = fitted(filled[place - 1] as string, translateValue(value));
      filled.splice(place - 1, 3, before, ...fitted(start, parts[place + 1] ?? ''));
    }
    return filled;
  }

  /** A value may be a message, several sentences, or a list of phrases. */
  private translateValue(value: string): Translation {
    const asSentences = this.translatePieces(value, CLAUSE_BREAK);
    return asSentences.known > 0 ? asSentences : this.translatePieces(value, LIST_BREAK);
  }

  /** Groups a text's pieces into messages, in the way that leaves the least of it unknown. */
  private translatePieces(text: string, separator: RegExp): Translation {
    const trimmed = text.trim();
    // Pieces are at the even places, and their separators at the odd ones.
    const pieces = splitOutsideQuotes(trimmed, TALLY.test(trimmed) ? LIST_BREAK : separator);
    const bestBefore = new Map<number, Translation>([[0, { text: '', known: 0 }]]);
    let best: Translation = { text: '', known: 0 };
    for (let end = 0; end < pieces.length; end += 2) {
      const options = [];
      // The longest message comes first, since a value may itself hold the end of a sentence.
      for (let start = Math.max(0, end - 2 * MAX_PIECES); start <= end; start += 2) {
        const part = pieces.slice(start, end + 1).join('');
        const found = this.translateMessage(part);
        const message = found.isVague && part !== trimmed ? unknown(part) : found;
        const before = bestBefore.get(start);
        if (before && (message.known > 0 || start === end))
          options.push(joined(before, pieces[start - 1] ?? '', message));
      }
      best = mostKnown(options);
      bestBefore.set(end + 2, best);
    }
    const [before = '', after = ''] = trimmed ? text.split(trimmed) : [text];
    return { text: before + best.text + after, known: best.known };
  }

  private translateMessage(text: string): Translation {
    const cached = this.translations.get(text);
    if (cached || ++this.searches > MAX_SEARCHES) return cached ?? unknown(text);
    const options = this.recognizer
      .candidatesFor(text)
      .filter(
        ({ isVague, values }) => !isVague || !values.some((value) => this.isUnknownProse(value)),
      )
      .map((found) => this.translateAs(found));
    let translation = likeliest(text, [
      ...this.translateAfterPlace(text),
      ...this.translateAfterSubject(text),
      ...options,
    ]);
    if (translation.known === 0 && /[^.]\.$/.test(text))
      translation = this.translatePhrase(text) ?? translation;
    if (this.searches <= MAX_SEARCHES) this.translations.set(text, translation);
    return translation;
  }

  /** A fault in a file follows its place, as in `checks.json:3:5: Unknown key "a".` */
  private translateAfterPlace(text: string): Translation[] {
    const [place] = PLACE_IN_FILE.exec(text) ?? [];
    if (!place) return [];
    const fault = this.translateMessage(text.slice(place.length));
    return [{ ...fault, text: place + fault.text }];
  }

  /** A fault is a quoted name or a JSON Pointer, and then a phrase, as in `/total is required.` */
  private translateAfterSubject(text: string): Translation[] {
    if (!/^["/]/.test(text)) return [];
    const words = splitOutsideQuotes(text, /( )/);
    const spaces = text.startsWith('/') ? MAX_SPACES_IN_SUBJECT : 0;
    for (let end = 2; end < words.length && end <= 2 + 2 * spaces; end += 2) {
      const phrase = this.translatePhrase(words.slice(end).join(''));
      // The space counts as known, as it does in a message such as `{0} must be {1}.`
      if (phrase)
        return [{ text: words.slice(0, end).join('') + phrase.text, known: phrase.known + 1 }];
    }
    return [];
  }

  /** A phrase has no stop in the catalogue, but may have been given one to end a sentence. */
  private translatePhrase(text: string): Translation | undefined {
    const phrase = this.translateMessage(text.replace(/\.$/, ''));
    if (phrase.known === 0 || phrase.isVague) return undefined;
    return text.endsWith('.')
      ? { text: phrase.text + markFor('.', phrase.text), known: phrase.known + 1 }
      : phrase;
  }

  private isUnknownProse(value: string): boolean {
    return PROSE.test(withBlankQuotes(value)) && this.translateValue(value).known === 0;
  }

  private translateAs({ id, values, isVague }: Recognized): Translation {
    let known = isVague ? 0 : literalsOf(id).join('').length;
    const parts = this.fill(id, values, (value) => {
      const inner = this.translateValue(value);
      known += inner.known;
      return inner.text;
    });
    return { text: parts.join(''), known, isVague };
  }
}

/** A vague message must explain more than any other by its values, or else join only names. */
function likeliest(text: string, options: Translation[]): Translation {
  const vague = options.filter(({ isVague }) => isVague);
  const best = mostKnown([unknown(text), ...options.filter(({ isVague }) => !isVague), ...vague]);
  return best.known === 0 && vague[0] ? { ...vague[0], known: 1 } : best;
}

/** The first among equals. */
function mostKnown(options: Translation[]): Translation {
  return options.reduce((best, option) => (option.known > best.known ? option : best));
}

function joined(before: Translation, separator: string, after: Translation): Translation {
  // A full-width stop has its space built in.
  const isBuiltIn = separator === ' ' && /[。？！]$/.test(before.text);
  const areKnown = before.known > 0 && after.known > 0;
  const gap = isBuiltIn ? '' : areKnown ? markFor(separator, after.text) : separator;
  // Counting the separator puts two known sentences before a message that has one of them as its value.
  const knownGap = areKnown ? separator.length : 0;
  return { text: before.text + gap + after.text, known: before.known + knownGap + after.known };
}
