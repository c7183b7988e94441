import { stringifyJson } from '@/lib/json/text';
import { arrayAt, stringAt, type Json } from '@/lib/json/value';
import type { Choice } from './field';
import type { Shape } from './shapes';

/** The choices of one select, from any mix of `enum` and titled `const` shapes. */
export function choicesOf(shapes: Shape[]): Choice[] {
  const titled = shapes.flatMap(({ keywords, name }) => {
    const values = arrayAt(keywords, 'enum') ?? [];
    const branchTitle = values.length === 1 && shapes.length > 1 ? name : undefined;
    return values.map((value, index) => ({
      value,
      title: stringAt(keywords, 'enumNames', index) ?? branchTitle,
    }));
  });
  const distinct = [
    ...new Map(titled.map((choice) => [stringifyJson(choice.value), choice])).values(),
  ];
  // If an enum mixes types, strings are quoted, so that "1" does not look like 1.
  const quoted = distinct.some(({ value }) => typeof value !== 'string' && value !== null);
  return distinct
    .filter(({ value }) => value !== null)
    .map(({ value, title }) => {
      const text = displayText(value, quoted);
      return {
        value,
        label: title === undefined || title === text ? text : `${title} (${text})`,
      };
    });
}

function displayText(value: Json, quoted: boolean): string {
  const readsPlainly =
    typeof value === 'string' && value !== '' && value !== 'null' && value === value.trim();
  return readsPlainly && !quoted ? value : stringifyJson(value);
}
