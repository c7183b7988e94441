import type { ReactElement } from 'react';
import { Hint } from '@/components/ui/hint';
import type { ConnectionState } from '@/lib/bridge/state';
import { english, t } from '@/lib/i18n/text';
import type { Row } from '@/lib/session/rows';
import { LineList } from './line-list';

export function ServerOutput({
  connection: { id, spec },
  onSelect,
}: {
  connection: ConnectionState;
  onSelect: (row: Row, by?: 'key') => void;
}): ReactElement {
  if (spec.target.kind === 'url')
    return (
      <Hint>
        {t`mcp-inspect did not start this server, so its output is wherever it was started.`}
      </Hint>
    );
  return (
    <LineList
      connection={id}
      view="output"
      label={t`Server output`}
      hint={t`What the server writes to stderr appears here.`}
      onSelect={onSelect}
    >
      {({ kind, method, status, severity }, text) =>
        kind === 'lifecycle' ? (
          <span className="text-muted">
            ── {method} {text}
          </span>
        ) : (
          <>
            {status === 'problem' && (
              <span className="text-bad select-none">{english`stdout`}</span>
            )}
            <span>{text}</span>
            {kind === 'stderr' && severity && text.includes('\uFFFD') && (
              <span className="text-muted select-none">
                {t`Garbled? Set “Encoding of stderr” in the server’s settings.`}
              </span>
            )}
          </>
        )
      }
    </LineList>
  );
}
