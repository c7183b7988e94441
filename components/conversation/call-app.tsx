import { use, useState, type ReactElement } from 'react';
import { LazyAppView } from '@/components/app-view/lazy-app-view';
import { shownViewUri } from '@/components/app-view/shown-view';
import { useConnection } from '@/components/state/connections';
import { useItems } from '@/components/state/trace-queries';
import { DisclosureButton } from '@/components/ui/disclosure-button';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import type { ConnectionState } from '@/lib/bridge/state';
import type { ChatCall } from '@/lib/chat/state';
import { t } from '@/lib/i18n/text';
import { argumentsOf } from '@/lib/model/writing';
import type { Row } from '@/lib/session/rows';
import { Controls } from './controls';

interface Props {
  call: ChatCall;
  /** The row of the call's last request. */
  row: Row;
  /** Whether the call belongs to the latest question. An older view runs only on request. */
  isRecent: boolean;
}

/** The view of a call in a conversation, if its tool has one. */
export function CallApp({
  server,
  ...props
}: Props & { server: string }): ReactElement | undefined {
  const connection = useConnection(server);
  return connection && <ViewIfAny connection={connection} {...props} />;
}

function ViewIfAny({
  connection,
  call,
  row,
  isRecent,
}: Props & { connection: ConnectionState }): ReactElement | null {
  const { onViewOutput } = use(Controls);
  const [isShown, setShown] = useState(isRecent && onViewOutput !== undefined);
  const tool = useItems(connection, 'tools')?.find(({ address }) => address === call.tool?.name);
  const uri = shownViewUri(connection, tool?.definition);
  if (!tool || uri === undefined) return null;
  return (
    <>
      <DisclosureButton isOpen={isShown} onChange={setShown}>
        {t`The tool’s view`}
      </DisclosureButton>
      {isShown && (
        <div className="flex max-h-[36rem] flex-col overflow-hidden rounded-md border">
          <ErrorBoundary>
            <LazyAppView
              connection={connection.id}
              tool={tool.address}
              uri={uri}
              input={argumentsOf({ arguments: call.result?.edited ?? call.arguments }) ?? {}}
              last={row}
              onOutput={(output) => onViewOutput?.(tool.address, output)}
            />
          </ErrorBoundary>
        </div>
      )}
    </>
  );
}
