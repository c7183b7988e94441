import { t, tAs } from '@/lib/i18n/text';
import { at, isNumber, stringAt } from '@/lib/json/value';
import type { Field } from './field';

/** The field's type in a few characters: `string | null`, `Item[]`, `[number, number]`. */
export function typeLabel(field: Field): string {
  const showsNull = field.nullable && field.typeName !== 'any' && field.typeName !== 'null';
  return bareLabel(field) + (showsNull ? ' | null' : '');
}

function bareLabel(field: Field): string {
  if (field.kind === 'array' && field.prefix.length > 0) {
    return `[${field.prefix.map((item) => item().typeName).join(', ')}]`;
  }
  if (field.kind === 'array' && field.item) {
    const { typeName } = field.item();
    return typeName.includes(' ') ? `(${typeName})[]` : `${typeName}[]`;
  }
  if (
    field.kind === 'object' &&
    field.properties.length === 0 &&
    field.extra &&
    field.extra().typeName !== 'any'
  ) {
    return `map of ${field.extra().typeName}`;
  }
  return field.typeName;
}

const BOUNDS = Object.entries<(bound: string) => string>({
  minimum: (bound) => `≥ ${bound}`,
  exclusiveMinimum: (bound) => `> ${bound}`,
  maximum: (bound) => `≤ ${bound}`,
  exclusiveMaximum: (bound) => `< ${bound}`,
  multipleOf: (bound) => t`step ${bound}`,
  minLength: (bound) => t`length ≥ ${bound}`,
  maxLength: (bound) => t`length ≤ ${bound}`,
  minItems: (bound) => tAs('items')`at least ${bound}`,
  maxItems: (bound) => tAs('items')`at most ${bound}`,
});

/** The field's bounds and pattern, each in a few characters. */
export function constraintLabels(field: Field): string[] {
  const isTuple = field.kind === 'array' && !field.item;
  const bounds = BOUNDS.flatMap(([keyword, label]) => {
    const bound = at(field.keywords, keyword);
    // zod bounds every integer by what a double can hold, which tells the user nothing.
    if (isTuple || !isNumber(bound) || Math.abs(Number(bound)) === Number.MAX_SAFE_INTEGER)
      return [];
    return label(String(bound));
  });
  // With a format, the pattern is only zod's long version of that format.
  const pattern = 'format' in field.keywords ? undefined : stringAt(field.keywords, 'pattern');
  return pattern === undefined ? bounds : [...bounds, `/${pattern}/`];
}

/** The field's title, unless it only repeats its key or type, as pydantic's do. */
export function informativeTitle({ title, typeName }: Field, key: string): string | undefined {
  const letters = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');
  return title && ![key, typeName].map(letters).includes(letters(title)) ? title : undefined;
}
