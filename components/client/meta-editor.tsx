import { useState, type ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { useSharedSetting } from '@/components/state/shared-setting';
import type { ConnectionState } from '@/lib/bridge/state';
import { english, t } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { isObject } from '@/lib/json/value';

export function MetaEditor({
  connection: { id, spec },
}: {
  connection: ConnectionState;
}): ReactElement {
  const [meta, setMeta] = useSharedSetting(spec.meta ?? '', (changed) =>
    ask('configure', { connection: id, settings: { meta: changed } }),
  );
  const [typed, setTyped] = useState<string>();
  const text = typed !== undefined && (!isUsable(typed) || metaOf(typed) === meta) ? typed : meta;
  return (
    <>
      <textarea
        aria-label={t`Custom _meta`}
        aria-invalid={!isUsable(text)}
        placeholder={english`{ "example.com/tenant": "acme" }`}
        spellCheck={false}
        className="control code field-sizing-content min-h-16"
        value={text}
        onChange={({ target: { value } }) => {
          setTyped(value);
          if (isUsable(value)) setMeta(metaOf(value));
        }}
      />
      {!isUsable(text) && (
        <p className="text-xs text-warn">
          {t`This is not a JSON object, so the last valid object is still sent.`}
        </p>
      )}
    </>
  );
}

function metaOf(typed: string): string {
  return typed.trim() || '{}';
}

function isUsable(typed: string): boolean {
  return isObject(tryParseJson(metaOf(typed)));
}
