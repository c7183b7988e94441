import clsx from 'clsx';
import type { ReactElement } from 'react';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { LOG_LEVELS } from '@/lib/protocol/logs';
import type { Row } from '@/lib/session/rows';
import { LineList } from './line-list';

export function Logs({
  connection: { id, spec, handshake },
  onSelect,
}: {
  connection: ConnectionState;
  onSelect: (row: Row, by?: 'key') => void;
}): ReactElement {
  const view = spec.logLevel ?? 'debug';
  const hint = handshake?.offers.logging
    ? t`Log messages from the level ${view} up appear here.`
    : t`The server does not declare the logging capability. Any log messages that it sends appear here; its stderr is in Server output.`;
  return (
    <LineList
      key={view}
      connection={id}
      view={view}
      label={t`Logs`}
      hint={hint}
      onSelect={onSelect}
    >
      {(_row, line) => {
        const [level = '', text] = line.split(/ (.*)/s);
        const severity =
          LOG_LEVELS.findIndex((known) => known === level) - LOG_LEVELS.indexOf('warning');
        return (
          <>
            <span
              className={clsx(
                'w-16 shrink-0',
                severity > 0 ? 'text-bad' : severity === 0 ? 'text-warn' : 'text-muted',
              )}
            >
              {level}
            </span>
            <span>{text}</span>
          </>
        );
      }}
    </LineList>
  );
}
