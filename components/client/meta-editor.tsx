import { useState, type ReactElement } from 'react';
import { order } from '@/components/state/notices';
import type { ConnectionState } from '@/lib/bridge/state';
import { tryParseJson } from '@/lib/json/text';
import { isObject } from '@/lib/json/value';

export function MetaEditor({
  connection: { id, spec },
}: {
  connection: ConnectionState;
}): ReactElement {
  const [text, setText] = useState(spec.meta ?? '');
  const isUsable = (typed: string): boolean => typed.trim() === '' || isObject(tryParseJson(typed));
  return (
    <>
      <textarea
        aria-label="Custom _meta"
        aria-invalid={!isUsable(text)}
        placeholder='{ "example.com/tenant": "acme" }'
        spellCheck={false}
        className="control code field-sizing-content min-h-16"
        value={text}
        onChange={({ target: { value } }) => {
          setText(value);
          if (isUsable(value))
            order('configure', { connection: id, settings: { meta: value.trim() || '{}' } });
        }}
      />
      {!isUsable(text) && (
        <p className="text-xs text-warn">
          This is not a JSON object, so the last one that was is still sent.
        </p>
      )}
    </>
  );
}
