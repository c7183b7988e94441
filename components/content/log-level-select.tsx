import type { ReactElement } from 'react';
import { dispatch } from '@/components/state/notices';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { LOG_LEVELS } from '@/lib/protocol/logs';

/** Asks the server for logs from a level up, and shows only those. */
export function LogLevelSelect({
  connection: { id, spec },
  label = t`Log level`,
}: {
  connection: ConnectionState;
  label?: string;
}): ReactElement {
  return (
    <select
      aria-label={label}
      className="control min-h-6 w-auto border-line px-1 py-0 text-xs"
      value={spec.logLevel ?? ''}
      onChange={({ target }) => {
        dispatch('configure', {
          connection: id,
          settings: { logLevel: LOG_LEVELS.find((level) => level === target.value) },
        });
      }}
    >
      {!spec.logLevel && <option value="">{t`Set the level…`}</option>}
      {LOG_LEVELS.map((level) => (
        <option key={level}>{level}</option>
      ))}
    </select>
  );
}
