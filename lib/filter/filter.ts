import { InputError } from '@/lib/errors';
import { nearMatch } from '@/lib/text/near-match';
import { byFreeText, type FilterSource } from './free-text';
import { OPERATORS, type RowTest } from './operators';
import { termsOf, type Term } from './terms';

type Condition = (source: FilterSource) => RowTest;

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
      .map(conditionOf)
  );
}

export function compileFilter(filter: string, source: FilterSource): RowTest {
  const tests = parseFilter(filter).map((condition) => condition(source));
  return (row) => tests.every((test) => test(row));
}

/** A word such as `KeyError:` is text, whereas `status:` is an operator that is still being typed. */
function isLabel({ key, value }: Term): boolean {
  return key !== undefined && value === '' && !OPERATORS.some((known) => known.key === key);
}

function conditionOf({ key, value, isNegated }: Term): Condition {
  const condition: Condition = key
    ? operatorCondition(key, value)
    : (source) => byFreeText(value, source);
  return (source) => {
    const test = condition(source);
    return isNegated ? (row) => !test(row) : test;
  };
}

function operatorCondition(key: string, value: string): Condition {
  const operator = OPERATORS.find((known) => known.key === key);
  if (!operator) {
    const meant = nearMatch(
      key,
      OPERATORS.map((known) => known.key),
    );
    throw new InputError(
      `There is no ${key}: filter. ${meant ? `Did you mean ${meant}:?` : 'To search for this text, put it in quotes.'}`,
    );
  }
  const alternatives = value
    .split(/[,，]/)
    .filter(Boolean)
    .map((one) => operator.compile(one));
  return ({ history }) => {
    const tests = alternatives.map((alternative) => alternative(history));
    return (row) => tests.some((test) => test(row));
  };
}
