import type { ChangeEvent, ReactElement, ReactNode } from 'react';
import { PROTOCOL_CHOICES } from '@/lib/protocol/versions';
import type { SpecForm } from '@/lib/target/spec-form';

type TextKey = Exclude<keyof SpecForm, 'cleanEnv'>;

interface Props {
  form: SpecForm;
  isUrl: boolean;
  onChange: (form: SpecForm) => void;
}

export function Labelled({
  label,
  children,
}: {
  label: string;
  children: ReactNode;
}): ReactElement {
  return (
    <label className="block min-w-0 flex-1 space-y-1">
      <span className="block text-xs text-muted">{label}</span>
      {children}
    </label>
  );
}

export function ConnectOptions({ form, isUrl, onChange }: Props): ReactElement {
  const bind = (
    key: TextKey,
  ): { value: string; onChange: (event: ChangeEvent<{ value: string }>) => void } => ({
    value: form[key],
    onChange: ({ target }) => {
      onChange({ ...form, [key]: target.value });
    },
  });
  const lines = {
    rows: 2,
    spellCheck: false,
    className: 'control code field-sizing-content min-h-12',
  };
  return (
    <div className="space-y-3">
      {isUrl ? (
        <Labelled label="Headers, one a line">
          <textarea {...lines} placeholder="Authorization: Bearer …" {...bind('headers')} />
        </Labelled>
      ) : (
        <>
          <Labelled label="Environment, one variable a line">
            <textarea {...lines} placeholder="API_KEY=…" {...bind('env')} />
          </Labelled>
          <label className="flex items-center gap-2">
            <input
              type="checkbox"
              className="accent-accent-solid"
              checked={form.cleanEnv}
              onChange={({ target }) => {
                onChange({ ...form, cleanEnv: target.checked });
              }}
            />
            Inherit only the few variables that a desktop host passes on
          </label>
        </>
      )}
      <div className="flex gap-3">
        {isUrl ? (
          <Labelled label="Transport">
            <select className="control px-1.5" {...bind('transport')}>
              <option value="">auto</option>
              <option value="http">Streamable HTTP</option>
              <option value="sse">HTTP+SSE</option>
            </select>
          </Labelled>
        ) : (
          <Labelled label="Working directory">
            <input
              className="control"
              spellCheck={false}
              placeholder="the inspector's own"
              {...bind('cwd')}
            />
          </Labelled>
        )}
        <Labelled label="Protocol">
          <select className="control px-1.5" {...bind('protocol')}>
            {PROTOCOL_CHOICES.map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
        </Labelled>
        <Labelled label="Timeout in ms">
          <input className="control" inputMode="numeric" placeholder="60000" {...bind('timeout')} />
        </Labelled>
      </div>
    </div>
  );
}
