import { byFreeText, type FilterSource } from './free-text';
import type { RowTest } from './operators';
import { parseFilter } from './parse-filter';

export function compileFilter(filter: string, source: FilterSource): RowTest {
  const tests = parseFilter(filter).map(({ byOperator, value, isNegated }): RowTest => {
    const test = byOperator?.(source.history) ?? byFreeText(value, source);
    return isNegated ? (row) => !test(row) : test;
  });
  return (row) => tests.every((test) => test(row));
}
