import { useMemo, type KeyboardEvent, type ReactElement } from 'react';
import { t } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import { isObject, type Json } from '@/lib/json/value';
import type { Fault } from '@/lib/schema/fault';
import type { Field } from '@/lib/schema/field';
import { fieldName } from './control-attributes';
import { ChildRows, FieldControl } from './field-control';
import { FieldWarnings } from './field-notes';
import { FieldRow } from './field-row';
import { FormContext, type BrokenFields, type Complete, type ControlProps } from './form-context';
import { RefusalNote } from './refusal-note';

interface Props {
  field: Field;
  value: Json;
  onChange: (value: Json) => void;
  faults?: Fault[];
  broken: BrokenFields;
  complete?: Complete;
  /** The text to show if the schema has no fields. */
  noFields?: string;
  /** If given, Enter in a text box calls this, and only Shift+Enter starts a new line. */
  onEnter?: () => void;
}

export function SchemaForm({
  field,
  value,
  onChange,
  faults,
  broken,
  complete,
  noFields = t`It declares no arguments.`,
  onEnter,
}: Props): ReactElement {
  const services = useMemo(
    () => ({ Row: FieldRow, warnings: byPointer(faults ?? []), broken, complete }),
    [faults, broken, complete],
  );
  const root: ControlProps = {
    field,
    value,
    path: [],
    onChange: (next = {}) => {
      onChange(next);
    },
  };
  const isPlainObject = field.kind === 'object' && isObject(value);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!onEnter || event.key !== 'Enter' || event.shiftKey || event.defaultPrevented) return;
    if (!(event.target instanceof HTMLTextAreaElement)) return;
    event.preventDefault();
    if (!event.repeat) onEnter();
  };
  return (
    <FormContext value={services}>
      <div className="@container py-2 pr-3.5 pl-4.5" onKeyDown={onKeyDown}>
        <RefusalNote broken={broken} />
        {isPlainObject ? (
          <>
            {field.properties.length === 0 && <p className="py-1 text-muted">{noFields}</p>}
            <ChildRows {...root} />
            <div className="py-1 empty:hidden">
              <FieldControl {...root} />
            </div>
            <FieldWarnings path={[]} />
          </>
        ) : (
          <FieldRow {...root} label={fieldName([])} />
        )}
      </div>
    </FormContext>
  );
}

function byPointer(faults: Fault[]): Map<string, string[]> {
  const warnings = new Map<string, string[]>();
  for (const { path, message } of faults) {
    const pointer = toPointer(path);
    warnings.set(pointer, [...new Set([...(warnings.get(pointer) ?? []), message])]);
  }
  return warnings;
}
