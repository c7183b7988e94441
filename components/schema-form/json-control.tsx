import { useState, type ReactElement } from 'react';
import { messageOf } from '@/lib/errors';
import { parseJson, stringifyJson } from '@/lib/json/text';
import { absentLabel, useControlAttributes } from './control-attributes';
import type { ControlProps } from './form-context';

interface Props extends ControlProps {
  /** Lets the row keep this control while it has focus, even if another could show the value. */
  onFocusChange: (focused: boolean) => void;
}

export function JsonControl({ onFocusChange, ...props }: Props): ReactElement {
  const { field, value, onChange } = props;
  const text = value === undefined ? '' : stringifyJson(value, 2);
  const [edit, setEdit] = useState<{ typed: string; of: string; error?: string }>();
  const current = edit?.of === text ? edit : undefined;

  const type = (typed: string): void => {
    try {
      const parsed = typed.trim() === '' ? undefined : parseJson(typed);
      setEdit({ typed, of: parsed === undefined ? '' : stringifyJson(parsed, 2) });
      onChange(parsed);
    } catch (error) {
      setEdit({ typed, of: text, error: messageOf(error) });
    }
  };

  return (
    <>
      <textarea
        {...useControlAttributes(props)}
        data-json=""
        spellCheck={false}
        className="control code field-sizing-content max-h-64 resize-none"
        placeholder={absentLabel(field, 'any JSON')}
        value={current?.typed ?? text}
        onChange={({ target }) => {
          type(target.value);
        }}
        onFocus={() => {
          onFocusChange(true);
        }}
        onBlur={() => {
          onFocusChange(current?.error !== undefined);
        }}
      />
      {current?.error && (
        <p className="text-[11px] text-bad">
          Not valid JSON, so the last valid value is kept: {current.error}
        </p>
      )}
    </>
  );
}
