import { use, type ReactElement } from 'react';
import { Description } from '@/components/ui/description';
import { Visible } from '@/components/ui/visible';
import { localize } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import type { JsonPath } from '@/lib/json/value';
import type { Field } from '@/lib/schema/field';
import { informativeTitle } from '@/lib/schema/hints';
import { FormContext } from './form-context';

export function FieldWarnings({ path }: { path: JsonPath }): ReactElement {
  const warnings = use(FormContext).warnings.get(toPointer(path)) ?? [];
  return (
    <>
      {warnings.map((warning) => (
        <p
          key={warning}
          className="text-[11px] leading-4 wrap-anywhere text-warn first-letter:uppercase"
        >
          <Visible>{localize(warning)}</Visible>
        </p>
      ))}
    </>
  );
}

export function FieldNotes({ field, path }: { field: Field; path: JsonPath }): ReactElement {
  const key = path.at(-1);
  // Array items share one schema, so its description is not repeated for each item.
  const words =
    typeof key === 'number'
      ? []
      : [informativeTitle(field, key ?? ''), field.description, localize(field.note)];
  const text = words.filter(Boolean).join(' · ');
  return (
    <>
      <FieldWarnings path={path} />
      {text && <Description text={text} className="text-[11px] leading-4 text-muted" />}
    </>
  );
}
