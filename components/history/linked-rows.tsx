import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { updateHistoryPane } from '@/components/state/history-pane';
import { liveKey } from '@/components/state/query-client';
import { Button } from '@/components/ui/button';
import { Visible } from '@/components/ui/visible';
import { t } from '@/lib/i18n/text';
import { localizeRow } from '@/lib/session/own-words';
import type { Row } from '@/lib/session/rows';

/** Leads from a model's turn or a view's request to the calls that it caused, and back. */
export function LinkedRows({
  connection,
  row: { index, kind },
}: {
  connection: string;
  row: Row;
}): ReactElement | null {
  const isCause = kind === 'model' || kind === 'view';
  const { data: rows = [] } = useQuery({
    queryKey: [...liveKey(connection), 'linked-rows', index],
    queryFn: () => ask('linkedRows', { connection, index }),
    // A call's cause is known from its start, but a cause gains its calls later.
    enabled: ({ state }) => isCause || !state.data,
  });
  if (rows.length === 0) return null;
  return (
    <p className="flex max-h-20 shrink-0 flex-wrap gap-x-2 overflow-auto px-3.5 pt-2">
      <span className="text-muted">{isCause ? t`Led to` : t`Asked for by`}</span>
      {rows.map((linked) => (
        <Button
          key={linked.index}
          look="link"
          onClick={() => {
            // The answer to "why this call?" is in the model's response.
            const part = linked.kind === 'model' ? 'Response' : undefined;
            updateHistoryPane(connection, { selected: linked, focus: undefined, part });
          }}
        >
          <Visible>{titleOf(localizeRow(linked))}</Visible>
        </Button>
      ))}
    </p>
  );
}

function titleOf({ kind, method, name }: Row): string {
  return kind === 'view' ? t`the view’s ${method} ${name}` : `${method} ${name}`;
}
