import { useState, type ChangeEvent, type ReactElement } from 'react';
import { Checkbox } from '@/components/ui/checkbox';
import { Labelled } from '@/components/ui/labelled';
import { english, t } from '@/lib/i18n/text';
import { PROTOCOL_CHOICES } from '@/lib/protocol/versions';
import type { SpecForm } from '@/lib/target/spec-form';

type TextKey = Exclude<keyof SpecForm, 'cleanEnv' | 'insecure'>;

interface Props {
  form: SpecForm;
  isUrl: boolean;
  onChange: (form: SpecForm) => void;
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
  const [hadAddress] = useState(form.servesAt !== '');
  const lines = {
    rows: 2,
    spellCheck: false,
    className: 'control code field-sizing-content min-h-12',
  };
  return (
    <div className="space-y-3">
      {isUrl ? (
        <>
          <Labelled label={t`Headers, one per line`}>
            <textarea
              {...lines}
              placeholder={english`Authorization: Bearer …`}
              {...bind('headers')}
            />
          </Labelled>
          <div className="flex items-end gap-3">
            <Labelled label={t`CA file`}>
              <input
                className="control"
                spellCheck={false}
                placeholder={t`a PEM file to trust too`}
                {...bind('caFile')}
              />
            </Labelled>
            <Checkbox
              checked={form.insecure}
              onChange={(insecure) => {
                onChange({ ...form, insecure });
              }}
            >
              {t`Accept any certificate from this server`}
            </Checkbox>
          </div>
        </>
      ) : (
        <>
          <Labelled label={t`Environment, one variable per line`}>
            <textarea {...lines} placeholder={english`API_KEY=…`} {...bind('env')} />
          </Labelled>
          <Checkbox
            checked={form.cleanEnv}
            onChange={(cleanEnv) => {
              onChange({ ...form, cleanEnv });
            }}
          >
            {t`Inherit only the few variables that a desktop host passes on`}
          </Checkbox>
          <Labelled label={t`Encoding of stderr`}>
            <input
              className="control"
              spellCheck={false}
              placeholder={t`utf-8; or gbk, big5, shift_jis…`}
              {...bind('stderrEncoding')}
            />
          </Labelled>
          {hadAddress && (
            <Labelled label={t`Serves HTTP at`}>
              <input
                className="control"
                spellCheck={false}
                placeholder={t`nowhere: use stdio`}
                {...bind('servesAt')}
              />
            </Labelled>
          )}
        </>
      )}
      <div className="flex gap-3">
        {isUrl ? (
          <Labelled label={t`Transport`}>
            <select className="control px-1.5" {...bind('transport')}>
              <option value="">{english`auto`}</option>
              <option value="http">{english`Streamable HTTP`}</option>
              <option value="sse">{english`HTTP+SSE`}</option>
            </select>
          </Labelled>
        ) : (
          <Labelled label={t`Working directory`}>
            <input
              className="control"
              spellCheck={false}
              placeholder={t`the inspector's own`}
              {...bind('cwd')}
            />
          </Labelled>
        )}
        <Labelled label={t`Protocol`}>
          <select className="control px-1.5" {...bind('protocol')}>
            {PROTOCOL_CHOICES.map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
        </Labelled>
        <Labelled label={t`Timeout in ms`}>
          <input className="control" inputMode="numeric" placeholder="60000" {...bind('timeout')} />
        </Labelled>
      </div>
    </div>
  );
}
