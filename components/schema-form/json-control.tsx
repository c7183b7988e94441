import clsx from 'clsx';
import { use, useState, type ReactElement } from 'react';
import { messageOf } from '@/lib/errors';
import { t } from '@/lib/i18n/text';
import { parseJson, stringifyJson, syntaxErrorIn } from '@/lib/json/text';
import { brokenFieldAt } from '@/lib/schema/broken-fields';
import { showInvisible } from '@/lib/text/invisible';
import { absentLabel, useControlAttributes } from './control-attributes';
import { FormContext, type ControlProps } from './form-context';

interface Props extends ControlProps {
  /** Lets the row keep this control while it has focus, even if another could show the value. */
  onFocusChange: (focused: boolean) => void;
}

export function JsonControl({ onFocusChange, ...props }: Props): ReactElement {
  const { field, value, path, onChange } = props;
  const { broken } = use(FormContext);
  const brokenText = brokenFieldAt(broken.fields, path)?.typed;
  const text = value === undefined ? '' : stringifyJson(value, 2);
  // The user's own spacing stays on screen while it still parses to the value.
  const [edit, setEdit] = useState<{ typed: string; of: string }>();

  const type = (typed: string): void => {
    const isEmpty = typed.trim() === '';
    const isValid = isEmpty || syntaxErrorIn(typed) === undefined;
    broken.set(path, isValid ? undefined : typed);
    if (!isValid) return;
    const parsed = isEmpty ? undefined : parseJson(typed);
    setEdit({ typed, of: parsed === undefined ? '' : stringifyJson(parsed, 2) });
    onChange(parsed);
  };
  const error =
    brokenText && t`Not valid JSON: ${showInvisible(messageOf(syntaxErrorIn(brokenText)))}`;

  return (
    <>
      <textarea
        {...useControlAttributes(props)}
        {...(error && { 'aria-invalid': true, 'aria-description': error, 'data-broken': '' })}
        data-json=""
        spellCheck={false}
        className={clsx(
          'control code field-sizing-content max-h-64 resize-none',
          error && 'border-solid border-bad bg-page text-ink',
        )}
        placeholder={absentLabel(field, t`any JSON`)}
        value={brokenText ?? (edit?.of === text ? edit.typed : text)}
        onChange={({ target }) => {
          type(target.value);
        }}
        onFocus={() => {
          onFocusChange(true);
        }}
        onBlur={() => {
          onFocusChange(false);
        }}
      />
      {error && <p className="text-[11px] wrap-anywhere text-bad">{error}</p>}
    </>
  );
}
