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
  // Beside other types, the string "1" must not look like the number.
  const quoted = distinct.some(({ value }) => typeof value !== 'string' && value !== null);
  return distinct
    .filter(({ value }) => value !== null)
    .map(({ value, title }) => {
      const spelled = spell(value, quoted);
      return {
        value,
        label: title === undefined || title === spelled ? spelled : `${title} (${spelled})`,
      };
    });
}

function spell(value: Json, quoted: boolean): string {
  const readsPlainly =
    typeof value === 'string' && value !== '' && value !== 'null' && value === value.trim();
  return readsPlainly && !quoted ? value : stringifyJson(value);
}
