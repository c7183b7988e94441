import type { ReactElement } from 'react';
import { stringifyJson } from '@/lib/json/text';
import { absentLabel, useControlAttributes } from './control-attributes';
import type { ControlProps } from './form-context';

export function BooleanControl(props: ControlProps<'boolean'>): ReactElement {
  const { field, value, onChange } = props;
  const { 'data-absent': absent, ...attributes } = useControlAttributes(props);
  return (
    <div className="control flex items-center gap-2" data-absent={absent}>
      <input
        {...attributes}
        type="checkbox"
        className="size-3.5 shrink-0 accent-accent-solid"
        checked={value === true}
        onChange={({ target }) => {
          onChange(target.checked);
        }}
      />
      <span className="truncate">
        {value === undefined ? absentLabel(field) : stringifyJson(value)}
      </span>
    </div>
  );
}
