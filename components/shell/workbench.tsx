import type { ReactElement } from 'react';
import { EditConnection } from '@/components/connect/connect-page';
import { DiagnosisView } from '@/components/content/diagnosis-view';
import { OpenResource } from '@/components/content/resource-link';
import { HistoryPanel } from '@/components/history/history-panel';
import { readResource } from '@/components/state/calls';
import { goTo, usePlace, type Place } from '@/components/state/place';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { Hint } from '@/components/ui/hint';
import { SplitView } from '@/components/ui/split-view';
import type { ConnectionState } from '@/lib/bridge/state';
import { describeTarget } from '@/lib/target/target';
import { ConnectionNotice } from './connection-notice';
import { DEFAULT_PANEL, PANELS } from './panels';
import { SideNav } from './side-nav';

/** A server that has never answered has nothing to browse, so its settings are shown, to be corrected. */
export function showsForm({ handshake, status }: ConnectionState, { form }: Place): boolean {
  return form === 'edit' || (!handshake && status !== 'Connecting');
}

export function Workbench({ connection }: { connection: ConnectionState }): ReactElement {
  const openResource = (uri: string): void => {
    goTo({ panel: 'resources', item: uri });
    readResource(connection.id, uri);
  };
  return (
    <OpenResource value={openResource}>
      {connection.traceFault && <DiagnosisView diagnosis={connection.traceFault} className="m-2" />}
      <SplitView id="workbench" orientation="vertical" size="61.5%">
        <Stage connection={connection} />
        <HistoryPanel connection={connection} />
      </SplitView>
    </OpenResource>
  );
}

function Stage({ connection }: { connection: ConnectionState }): ReactElement {
  const place = usePlace();
  const form = showsForm(connection, place) && (
    <EditConnection connection={connection}>
      <ConnectionNotice connection={connection} />
    </EditConnection>
  );
  if (!connection.handshake) {
    if (form) return form;
    if (!connection.diagnosis)
      return <Hint>Reaching {describeTarget(connection.spec.target)}…</Hint>;
    return <ConnectionNotice connection={connection} className="mx-auto mt-5 w-full max-w-158" />;
  }

  const panel = PANELS.find(({ id }) => id === place.panel) ?? DEFAULT_PANEL;
  return (
    <div className="flex min-h-0 flex-1">
      <SideNav connection={connection} current={form ? undefined : panel} />
      <div className="flex min-w-0 flex-1 flex-col">
        {form || (
          <>
            <ConnectionNotice connection={connection} className="m-2" />
            <ErrorBoundary key={panel.id}>
              <panel.View connection={connection} />
            </ErrorBoundary>
          </>
        )}
      </div>
    </div>
  );
}
