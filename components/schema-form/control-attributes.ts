import { use } from 'react';
import { localize, t } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import { stringifyJson } from '@/lib/json/text';
import type { JsonPath } from '@/lib/json/value';
import type { Field } from '@/lib/schema/field';
import { excerpt } from '@/lib/text/plain';
import { FormContext, type ControlProps } from './form-context';

const MAX_EXCERPT_LENGTH = 60;

/** A control's accessible name, which users' tests rely on: `items.0.sku`. */
export function fieldName(path: JsonPath): string {
  return path.length > 0 ? path.join('.') : 'arguments';
}

interface ControlAttributes {
  'aria-label': string;
  'aria-invalid': boolean;
  'aria-description': string | undefined;
  'data-absent': '' | undefined;
}

export function useControlAttributes({
  path,
  value,
}: Pick<ControlProps, 'path' | 'value'>): ControlAttributes {
  const warnings = use(FormContext).warnings.get(toPointer(path));
  return {
    'aria-label': fieldName(path),
    'aria-invalid': warnings !== undefined,
    'aria-description': warnings?.map(localize).join('; '),
    'data-absent': value === undefined ? '' : undefined,
  };
}

export function absentLabel(field: Field, otherwise?: string): string {
  const detail =
    field.default === undefined
      ? otherwise
      : t`default ${excerpt(stringifyJson(field.default), MAX_EXCERPT_LENGTH)}`;
  return detail === undefined ? t`not sent` : t`not sent · ${detail}`;
}

/** An empty input's placeholder, which tells an absent value, null and an empty string apart. */
export function placeholderFor(
  { field, value }: Pick<ControlProps, 'field' | 'value'>,
  sample?: string,
): string {
  if (value === null) return 'null';
  if (value !== undefined) return t`"" (empty text)`;
  const [example] = field.examples;
  const shown =
    example === undefined ? sample : excerpt(stringifyJson(example), MAX_EXCERPT_LENGTH);
  return absentLabel(field, shown && t`such as ${shown}`);
}
