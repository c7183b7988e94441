import clsx from 'clsx';
import type { ReactElement } from 'react';
import { DiagnosisView } from '@/components/content/diagnosis-view';
import { isReadOnly } from '@/components/content/read-only';
import { OpenResource } from '@/components/content/resource-link';
import { HistoryPanel } from '@/components/history/history-panel';
import { SelectedRow, SelectedRowSheet } from '@/components/history/selected-row';
import { QuestionDialog } from '@/components/questions/question-dialog';
import type { Route } from '@/components/state/address';
import { useBridge } from '@/components/state/bridge';
import { readResource } from '@/components/state/calls';
import { goTo, routeStore, useRoute } from '@/components/state/route';
import { CutOffNotice } from '@/components/traces/cut-off-notice';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { Hint } from '@/components/ui/hint';
import { lazyView, onDemand } from '@/components/ui/lazy-view';
import { SplitView } from '@/components/ui/split-view';
import { useIsNarrow, useIsSmall } from '@/components/ui/window-size';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { describeTarget } from '@/lib/target/target';
import { ConnectionNotice } from './connection-notice';
import { panelAt } from './panels';
import { SideNav } from './side-nav';

const EditConnection = lazyView(
  async () => (await import('@/components/connect/connect-page')).EditConnection,
);

const RelatedTracesBar = onDemand(
  async () => (await import('@/components/traces/related-traces')).RelatedTracesBar,
);

/** The form is shown on request, or when there is no panel to show and no attempt to connect. */
export function showsForm(connection: ConnectionState, route: Route): boolean {
  return (
    route.form === 'edit' || (!panelAt(connection, route) && connection.status !== 'Connecting')
  );
}

export function Workbench({ connection }: { connection: ConnectionState }): ReactElement {
  const route = useRoute();
  const [isSmall, isNarrow] = [useIsSmall(), useIsNarrow()];
  const hasSheet = routeStore(({ row }) => isNarrow && row !== undefined);
  // A chat calls the tools of other servers too, and waits while one of them asks the user.
  const asking = useBridge(({ connections }) =>
    route.panel === 'chat' && connection.questions.length === 0
      ? connections.find(({ questions }) => questions.length > 0)
      : undefined,
  );
  const openResource = (uri: string): void => {
    goTo({ panel: 'resources', item: uri });
    // A trace can only show the reads that it recorded.
    if (!isReadOnly(connection)) readResource(connection.id, uri);
  };
  return (
    <OpenResource value={openResource}>
      {connection.traceFault && <DiagnosisView diagnosis={connection.traceFault} className="m-2" />}
      <CutOffNotice connection={connection} />
      {connection.recording && (
        <ErrorBoundary>
          <RelatedTracesBar connection={connection.id} />
        </ErrorBoundary>
      )}
      <QuestionDialog connection={asking ?? connection} />
      <SplitView id="workbench" orientation="vertical" size={isSmall ? '72%' : '61.5%'}>
        <div className="flex min-h-0 flex-1 max-xl:flex-col">
          <SideNav
            connection={connection}
            current={showsForm(connection, route) ? undefined : panelAt(connection, route)}
          />
          <div className="relative flex min-h-0 min-w-0 flex-1">
            <div
              data-stage
              className={clsx('flex min-w-0 flex-1 flex-col', hasSheet && 'invisible')}
            >
              <MainPane connection={connection} route={route} />
            </div>
            {hasSheet && <SelectedRowSheet connection={connection} />}
          </div>
        </div>
        <SplitView id="history" size="69.5%" hidesSecond={isNarrow}>
          <HistoryPanel connection={connection} />
          <SelectedRow connection={connection} />
        </SplitView>
      </SplitView>
    </OpenResource>
  );
}

function MainPane({
  connection,
  route,
}: {
  connection: ConnectionState;
  route: Route;
}): ReactElement {
  if (showsForm(connection, route)) {
    return (
      <ErrorBoundary key="form">
        <EditConnection connection={connection}>
          <ConnectionNotice connection={connection} />
        </EditConnection>
      </ErrorBoundary>
    );
  }
  const panel = panelAt(connection, route);
  if (!panel) {
    if (!connection.diagnosis)
      return <Hint>{t`Connecting to ${describeTarget(connection.spec.target)}…`}</Hint>;
    return <ConnectionNotice connection={connection} className="mx-auto mt-5 w-full max-w-158" />;
  }
  // The Authorization panel has its own message for a missing token.
  const panelHasNotice = panel.id === 'authorization' && connection.authorization.needed;
  return (
    <>
      {!panelHasNotice && <ConnectionNotice connection={connection} className="m-2" isBrief />}
      <ErrorBoundary key={panel.id}>
        <panel.View connection={connection} />
      </ErrorBoundary>
    </>
  );
}
