import { useMemo, useState, type ReactElement } from 'react';
import { useConnection } from '@/components/state/connections';
import { useEvent } from '@/components/state/trace-queries';
import { Button } from '@/components/ui/button';
import { Hint } from '@/components/ui/hint';
import { english, t } from '@/lib/i18n/text';
import type { Json, JsonObject } from '@/lib/json/value';
import { describeRpcError } from '@/lib/protocol/message';
import { outcomeIn } from '@/lib/protocol/tasks';
import type { Row } from '@/lib/session/rows';
import { LiveView } from './live-view';
import { ResultEditor } from './result-editor';
import type { CallEnding } from './use-delivery';
import type { ViewOutput } from './view-session';

export interface AppViewProps {
  connection: string;
  tool: string;
  /** The address of the tool's view. */
  uri: string;
  input: JsonObject;
  /** The row of the call's last request, once the call has ended. */
  last: Row | undefined;
  onOutput?: (output: ViewOutput) => void;
}

/** The view of one call. A restart of the server loads it again, with the same input and result. */
export function AppView({ connection: id, input, last, ...shown }: AppViewProps): ReactElement {
  const connection = useConnection(id);
  const recorded = useEnding(id, last);
  const [edited, setEdited] = useState<{ result: Json }>();
  const [isEditing, setEditing] = useState(false);
  const [load, setLoad] = useState({ count: 0, isStreamed: false });
  const reload = (isStreamed: boolean) => (): void => {
    setLoad({ count: load.count + 1, isStreamed });
  };
  if (connection?.status !== 'Connected')
    return <Hint>{t`The view is shown once the server is connected.`}</Hint>;

  const ending = edited ?? recorded;
  return (
    <>
      <LiveView
        key={`${connection.handshake?.response.event ?? ''} ${load.count}`}
        {...shown}
        connection={connection}
        delivery={{ input, ending, isStreamed: load.isStreamed }}
      >
        {edited && (
          <Button
            look="quiet"
            className="text-warn"
            onClick={() => {
              setEdited(undefined);
            }}
          >
            {t`Undo the edited result`}
          </Button>
        )}
        <Button
          look="quiet"
          disabled={!ending}
          onClick={() => {
            setEditing(true);
          }}
        >
          {t`Edit result`}
        </Button>
        <Button
          look="quiet"
          title={t`Reloads the view, and gives it the input in parts, as while a model writes it.`}
          onClick={reload(true)}
        >
          {t`Stream input`}
        </Button>
        <Button look="quiet" onClick={reload(false)}>
          {t`Reload view`}
        </Button>
      </LiveView>
      {isEditing && (
        <ResultEditor
          result={ending && 'result' in ending ? ending.result : { content: [] }}
          onClose={(result) => {
            setEditing(false);
            if (result) setEdited({ result });
          }}
        />
      )}
    </>
  );
}

function useEnding(connection: string, last: Row | undefined): CallEnding | undefined {
  const { id = '', method = '', status, answer } = last ?? {};
  const { data: event } = useEvent(connection, answer);
  return useMemo(() => {
    if (status === undefined || (answer !== undefined && !event)) return undefined;
    if (event?.kind !== 'frame' || status === 'needs input')
      return { reason: english`The call ended as ${status}, without a result.` };
    const { result, error } = outcomeIn(event.raw, { id, method });
    return result ? { result } : { reason: describeRpcError(error) };
  }, [event, id, method, status, answer]);
}
