import clsx from 'clsx';
import { useState, type ReactElement } from 'react';
import { isNumber, stringAt } from '@/lib/json/value';
import { readNumberText } from '@/lib/schema/number-text';
import { placeholderFor, useControlAttributes } from './control-attributes';
import type { ControlProps } from './form-context';

/** A text box: the browser's number input rounds, and hides what it cannot parse. */
export function NumberControl(props: ControlProps<'number'>): ReactElement {
  const { value, onChange } = props;
  const text = isNumber(value) ? String(value) : (stringAt(value) ?? '');
  // Partly typed text, such as `2.`, stays on screen while it still parses to the value.
  const [typed, setTyped] = useState<string>();
  const meansValue = typed !== undefined && String(readNumberText(typed) ?? '') === text;
  return (
    <input
      {...useControlAttributes(props)}
      inputMode="decimal"
      autoComplete="off"
      className={clsx('control', value === null && 'placeholder:font-mono placeholder:text-number')}
      placeholder={placeholderFor(props)}
      value={meansValue ? typed : text}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(readNumberText(target.value));
      }}
      onBlur={() => {
        setTyped(undefined);
      }}
    />
  );
}
