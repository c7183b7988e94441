import { useState } from 'react';
import { showNotice } from './notices';

/** A setting that the proxy holds, and another tab may change. Edits are shown optimistically. */
export function useSharedSetting<Value>(
  saved: Value,
  save: (value: Value) => Promise<unknown>,
): [Value, (value: Value) => void] {
  const [unsaved, setUnsaved] = useState<{ value: Value }>();
  const change = (value: Value): void => {
    const edit = { value };
    setUnsaved(edit);
    // The proxy sends the new state before its reply, so the old value never shows again.
    void save(value)
      .catch(showNotice)
      .then(() => {
        setUnsaved((latest) => (latest === edit ? undefined : latest));
      });
  };
  return [unsaved ? unsaved.value : saved, change];
}
