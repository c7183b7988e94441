import type { ReactElement } from 'react';
import { jsonEqual, type Json } from '@/lib/json/value';
import { absentLabel, useControlAttributes } from './control-attributes';
import type { ControlProps } from './form-context';

export function EnumControl(props: ControlProps<'enum'>): ReactElement {
  const { field, value, onChange, isEntry } = props;
  const options: { value: Json | undefined; label: string }[] = [
    ...(isEntry ? [] : [{ value: undefined, label: absentLabel(field) }]),
    ...field.choices,
    ...(field.nullable || value === null ? [{ value: null, label: 'null' }] : []),
  ];
  // An option's value is text, so the choice is found by position, and keeps its JSON type.
  return (
    <select
      {...useControlAttributes(props)}
      className="control px-1.5"
      value={`#${options.findIndex((option) => jsonEqual(option.value, value))}`}
      onChange={({ target }) => {
        onChange(options[target.selectedIndex]?.value);
      }}
    >
      {options.map(({ label }, index) => (
        <option key={index} value={`#${index}`}>
          {label}
        </option>
      ))}
    </select>
  );
}
