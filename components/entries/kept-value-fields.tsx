import type { ReactElement } from 'react';
import { Labelled } from '@/components/ui/labelled';
import { labelOfPart, type Part } from '@/lib/checks/parts';
import { t } from '@/lib/i18n/text';
import { asText } from '@/lib/json/as-text';
import type { Json, JsonObject } from '@/lib/json/value';
import { excerpt } from '@/lib/text/plain';

const OPTION_LENGTH = 80;

export type Kept = Part & { name: string };

interface KeepProps {
  parts: Part[];
  kept: Kept | undefined;
  onChange: (kept: Kept | undefined) => void;
}

/** Chooses a part of the result for later checks to use. */
export function KeepFields({ parts, kept, onChange }: KeepProps): ReactElement {
  return (
    <div className="flex gap-3">
      <Labelled label={t`Keep a value for later checks (optional)`}>
        <select
          className="control"
          value={parts.findIndex(({ path }) => path === kept?.path)}
          onChange={({ target }) => {
            const part = parts[Number(target.value)];
            onChange(part && { ...part, name: String(part.path.at(-1)) });
          }}
        >
          <option value={-1}>{t`None`}</option>
          {parts.map((part, index) => (
            <option key={index} value={index}>
              {excerpt(`${labelOfPart(part)} = ${asText(part.value)}`, OPTION_LENGTH)}
            </option>
          ))}
        </select>
      </Labelled>
      {kept && (
        <Labelled label={t`Keep it as`}>
          <input
            className="control"
            required
            value={kept.name}
            onChange={({ target }) => {
              onChange({ ...kept, name: target.value });
            }}
          />
        </Labelled>
      )}
    </div>
  );
}

interface UseProps {
  args: JsonObject;
  /** The names of the values that the saved checks keep. */
  names: string[];
  use: Record<string, string>;
  onChange: (use: Record<string, string>, replaced: Json | undefined) => void;
}

/** Chooses the arguments that take their values from earlier checks. */
export function UseFields({ args, names, use, onChange }: UseProps): ReactElement {
  return (
    <div className="grid max-h-[20vh] grid-cols-2 gap-x-3 gap-y-1 overflow-auto">
      {Object.entries(args).map(([key, value]) => (
        <Labelled key={key} label={t`Argument ${key}`}>
          <select
            className="control"
            value={Object.hasOwn(use, key) ? use[key] : ''}
            onChange={({ target }) => {
              const chosen = Object.entries({ ...use, [key]: target.value });
              const changed = Object.fromEntries(chosen.filter(([, name]) => name !== ''));
              onChange(changed, target.value === '' ? undefined : value);
            }}
          >
            <option value="">{excerpt(t`As sent: ${asText(value)}`, OPTION_LENGTH)}</option>
            {names.map((name) => (
              <option key={name} value={name}>
                {t`Kept: ${name}`}
              </option>
            ))}
          </select>
        </Labelled>
      ))}
    </div>
  );
}
