import type { Catalogue } from './catalogue';
import { withBlankQuotes } from './quotes';
import { literalsOf, valuesIn } from './template';

/** A message that is found in a text, with the values that were put into it. */
export interface Recognized {
  id: string;
  values: string[];
  isVague?: boolean;
}

interface Template {
  id: string;
  literals: string[];
  /** Whether it has so few words, as in `{0} and {1}`, that an unknown sentence may fit it. */
  isVague: boolean;
}

/** Finds the messages from which an English text can have been made. */
export class Recognizer {
  private readonly fixed: Set<string>;
  private readonly counts: Set<string>;
  private readonly templates: Template[];

  constructor({ recorded, counts }: Pick<Catalogue, 'recorded' | 'counts'>) {
    this.counts = new Set(counts);
    this.fixed = new Set(recorded.filter((id) => literalsOf(id).length === 1));
    this.templates = recorded
      .filter((id) => !this.fixed.has(id))
      .map((id) => {
        const literals = literalsOf(id);
        const isOpen = literals[0] === '' && literals.at(-1) === '';
        const words = literals.join(' ').match(/\p{L}+/gu) ?? [];
        return { id, literals, isVague: isOpen && words.length < 2 };
      });
  }

  candidatesFor(text: string): Recognized[] {
    if (this.fixed.has(text)) return [{ id: text, values: [] }];
    const [, number, noun] = /^([\d,]+)( .+)$/.exec(text) ?? [];
    if (number && noun && this.counts.has(`{0}${noun}`))
      return [{ id: `{0}${noun}`, values: [number] }];
    const isSentence = /[.?!…]$|[.?!] |\n/.test(withBlankQuotes(text));
    const found = [];
    for (const { id, literals, isVague } of this.templates) {
      const values = isVague && isSentence ? undefined : valuesIn(text, literals);
      if (values) found.push({ id, values, isVague });
    }
    return found;
  }
}
