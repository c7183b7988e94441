import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { nearMatch } from '@/lib/text/near-match';
import { OPERATORS, type RowSource, type RowTest } from './operators';
import { termsOf, type Term } from './terms';

// The page checks a filter as it is typed. This is apart from `filter.ts`, so that it loads no reader of events.

export interface Condition extends Pick<Term, 'key' | 'value' | 'isNegated'> {
  /** Undefined for free text. */
  byOperator: ((history: RowSource) => RowTest) | undefined;
}

/** Throws an `InputError` for an unknown operator or an invalid value. */
export function parseFilter(filter: string): Condition[] {
  return (
    termsOf(filter)
      .map((term) =>
        isLabel(term)
          ? {
              ...term,
              key: undefined,
              value: filter.slice(term.start + Number(term.isNegated), term.end),
            }
          : term,
      )
      .filter(({ value }) => value !== '')
      // Free text is tested last, because it reads from disk.
      .sort((a, b) => Number(!a.key) - Number(!b.key))
      .map(({ key, value, isNegated }) => ({
        key,
        value,
        isNegated,
        byOperator: key ? operatorCondition(key, value) : undefined,
      }))
  );
}

/** A word such as `KeyError:` is text, whereas `status:` is an operator that is still being typed. */
function isLabel({ key, value }: Term): boolean {
  return key !== undefined && value === '' && !OPERATORS.some((known) => known.key === key);
}

function operatorCondition(key: string, value: string): Condition['byOperator'] {
  const operator = OPERATORS.find((known) => known.key === key);
  if (!operator) {
    const meant = nearMatch(
      key,
      OPERATORS.map((known) => known.key),
    );
    throw new InputError(
      meant
        ? msg`There is no ${key}: filter. Did you mean ${meant}:?`
        : msg`There is no ${key}: filter. To search for this text, put it in quotes.`,
    );
  }
  const alternatives = value
    .split(/[,，]/)
    .filter(Boolean)
    .map((one) => operator.compile(one));
  return (history) => {
    const tests = alternatives.map((alternative) => alternative(history));
    return (row) => tests.some((test) => test(row));
  };
}
