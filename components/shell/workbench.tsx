import type { ReactElement } from 'react';
import { EditConnection } from '@/components/connect/connect-page';
import { DiagnosisView } from '@/components/content/diagnosis-view';
import { OpenResource } from '@/components/content/resource-link';
import { HistoryPanel } from '@/components/history/history-panel';
import { QuestionDialog } from '@/components/questions/question-dialog';
import { readResource } from '@/components/state/calls';
import { goTo, useRoute, type Route } from '@/components/state/route';
import { CutOffNotice } from '@/components/traces/cut-off-notice';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { Hint } from '@/components/ui/hint';
import { SplitView } from '@/components/ui/split-view';
import type { ConnectionState } from '@/lib/bridge/state';
import { describeTarget } from '@/lib/target/target';
import { ConnectionNotice } from './connection-notice';
import { panelAt } from './panels';
import { SideNav } from './side-nav';

/** The form is shown on request, or when there is no panel to show and no attempt to connect. */
export function showsForm(connection: ConnectionState, route: Route): boolean {
  return (
    route.form === 'edit' || (!panelAt(connection, route) && connection.status !== 'Connecting')
  );
}

export function Workbench({ connection }: { connection: ConnectionState }): ReactElement {
  const route = useRoute();
  const openResource = (uri: string): void => {
    goTo({ panel: 'resources', item: uri });
    readResource(connection.id, uri);
  };
  return (
    <OpenResource value={openResource}>
      {connection.traceFault && <DiagnosisView diagnosis={connection.traceFault} className="m-2" />}
      <CutOffNotice connection={connection} />
      <QuestionDialog connection={connection} />
      <SplitView id="workbench" orientation="vertical" size="61.5%">
        <div className="flex min-h-0 flex-1">
          <SideNav
            connection={connection}
            current={showsForm(connection, route) ? undefined : panelAt(connection, route)}
          />
          <div data-stage className="flex min-w-0 flex-1 flex-col">
            <MainPane connection={connection} route={route} />
          </div>
        </div>
        <HistoryPanel connection={connection} />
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
      <EditConnection connection={connection}>
        <ConnectionNotice connection={connection} />
      </EditConnection>
    );
  }
  const panel = panelAt(connection, route);
  if (!panel) {
    if (!connection.diagnosis)
      return <Hint>Connecting to {describeTarget(connection.spec.target)}…</Hint>;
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
