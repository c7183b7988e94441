import { useEffect, type ReactElement } from 'react';
import { isSameRoute } from '@/components/state/address';
import { useHistoryPane } from '@/components/state/history-pane';
import { goTo, routeStore, type Navigation } from '@/components/state/route';
import { Button } from '@/components/ui/button';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { Hint } from '@/components/ui/hint';
import { lazyView } from '@/components/ui/lazy-view';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';

const RowDetail = lazyView(async () => (await import('./row-detail')).RowDetail);

export function SelectedRow({ connection }: { connection: ConnectionState }): ReactElement {
  const { selected, isRowMissing } = useHistoryPane(connection.id);
  return (
    <section aria-label={t`Selected row`} className="flex min-h-0 flex-1 flex-col">
      <ErrorBoundary>
        {selected ? (
          <RowDetail connection={connection} row={selected} />
        ) : (
          <Hint>
            {isRowMissing && `${t`The address names a row that this trace does not have.`} `}
            {t`Select a row to see exactly what crossed the wire.`}
          </Hint>
        )}
      </ErrorBoundary>
    </section>
  );
}

/** In a narrow window, the selected row covers the panel, until it is closed or a panel is opened. */
export function SelectedRowSheet({ connection }: { connection: ConnectionState }): ReactElement {
  useEffect(
    () =>
      routeStore.subscribe((route, before) => {
        const keepsRow = isSameRoute(route, before, ['server', 'row']);
        if (keepsRow && !isSameRoute(route, before, ['panel', 'item', 'form']))
          deselect({ replace: true });
      }),
    [],
  );
  return (
    <div className="absolute inset-0 flex flex-col bg-page">
      <div className="flex h-7 shrink-0 items-center justify-between border-b bg-shade px-3.5">
        <h2 className="font-semibold">{t`Selected row`}</h2>
        <Button
          look="link"
          onClick={() => {
            deselect();
          }}
        >
          {t`Close`}
        </Button>
      </div>
      <SelectedRow connection={connection} />
    </div>
  );
}

function deselect(navigation?: Navigation): void {
  goTo({ row: undefined, problem: undefined }, navigation);
}
