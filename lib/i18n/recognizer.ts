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
  /** The places of the values that the translation takes as numbers, with `{n0}`. */
  numbers: number[];
}

/** Finds the messages from which an English text can have been made. */
export class Recognizer {
  private readonly fixed: Set<string>;
  private readonly counts: Set<string>;
  private readonly templates: Template[];

  constructor({ recorded, counts, messages }: Catalogue) {
    this.counts = new Set(counts);
    this.fixed = new Set(recorded.filter((id) => literalsOf(id).length === 1));
    this.templates = recorded
      .filter((id) => !this.fixed.has(id))
      // Of two readings that explain as much, the one with the longer message comes first, and wins.
      .sort((a, b) => b.length - a.length)
      .map((id) => {
        const literals = literalsOf(id);
        const isOpen = literals[0] === '' && literals.at(-1) === '';
        const words = literals.join(' ').match(/\p{L}{1,200}/gu) ?? [];
        return {
          id,
          literals,
          isVague: isOpen && words.length < 2,
          numbers: numbersIn(messages[id]),
        };
      });
  }

  candidatesFor(text: string): Recognized[] {
    if (this.fixed.has(text)) return [{ id: text, values: [] }];
    const [, number, noun] = /^([\d,]+)( .+)$/.exec(text) ?? [];
    if (number && noun && this.counts.has(`{0}${noun}`))
      return [{ id: `{0}${noun}`, values: [number] }];
    const isSentence = /[.?!…]$|[.?!] |\n/.test(withBlankQuotes(text));
    const found = [];
    for (const { id, literals, isVague, numbers } of this.templates) {
      const values = isVague && isSentence ? undefined : valuesIn(text, literals);
      if (values && numbers.every((place) => /^-?\d[\d,.]*$/.test(values[place] ?? '')))
        found.push({ id, values, isVague });
    }
    return found;
  }
}

/** A placeholder compiles to an array that starts with its name. */
function numbersIn(compiled: Catalogue['messages'][string] | undefined): number[] {
  const names = JSON.stringify(compiled ?? '').matchAll(/[[,]\["n(\d+)"/g);
  return Array.from(names, ([, place]) => Number(place));
}
