import type { ChangeEvent, ReactElement } from 'react';
import { Labelled } from '@/components/ui/labelled';
import type { AskedInput } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';

interface Props {
  input: AskedInput;
  /** Undefined until the user changes it. */
  value: string | undefined;
  onChange: (value: string) => void;
  onEnter: () => void;
}

/** Asks for an `${input:…}` as VS Code does: with its description, its default and its choices. */
export function ConfigInput({ input, value, onChange, onEnter }: Props): ReactElement {
  const { id, description, options, isPassword, isOptional } = input;
  const bound = {
    value: value ?? input.default ?? '',
    onChange: ({ target }: ChangeEvent<{ value: string }>): void => {
      onChange(target.value);
    },
  };
  return (
    <Labelled label={description ? `${description} (${id})` : t`It asks for ${id}`}>
      {options ? (
        <select className="control px-1.5" {...bound}>
          {!isOptional && (
            <option value="" disabled>
              {t`Pick one`}
            </option>
          )}
          {options.map((option) => (
            <option key={option.label} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      ) : (
        <input
          type={isPassword ? 'password' : 'text'}
          autoComplete="off"
          spellCheck={false}
          className="control"
          placeholder={isPassword && isOptional && value === undefined ? t`its default` : undefined}
          {...bound}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            onEnter();
          }}
        />
      )}
    </Labelled>
  );
}
