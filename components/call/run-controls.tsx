import type { ReactElement, ReactNode } from 'react';
import { isReadOnly } from '@/components/content/read-only';
import { useBridge } from '@/components/state/bridge';
import { makeCall, type Request } from '@/components/state/calls';
import { draftKey, saveDraft } from '@/components/state/drafts';
import { dispatch } from '@/components/state/notices';
import { goTo } from '@/components/state/route';
import { Button } from '@/components/ui/button';
import { ControlEnterButton } from '@/components/ui/control-enter-button';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import type { Json } from '@/lib/json/value';
import { subjectOf, type Item } from '@/lib/protocol/items';
import { describeTarget } from '@/lib/target/target';
import { CopyAsMenu } from './copy-as';

interface Props {
  connection: ConnectionState;
  item: Item;
  args: Json;
  request: () => Request;
  isRunning: boolean | undefined;
  onRun: () => void;
  /** Returns true, and shows why, if the arguments cannot be sent. */
  refuse: () => boolean;
  /** Shown after the Run button. */
  children?: ReactNode;
}

export function RunControls(props: Props): ReactElement {
  return isReadOnly(props.connection) ? <TraceControls {...props} /> : <LiveControls {...props} />;
}

function LiveControls({
  connection: { id, status },
  item,
  request,
  isRunning,
  onRun,
  children,
}: Props): ReactElement {
  return (
    <>
      <ControlEnterButton
        label={t`Run`}
        data-run
        disabled={status !== 'Connected'}
        onClick={onRun}
      />
      {children}
      <CopyAsMenu connection={id} request={request} />
      {/* Cancel keeps its place while hidden, so that no other button moves under the pointer. */}
      <Button
        className={isRunning ? 'order-1' : 'invisible order-1'}
        onClick={() => {
          dispatch('cancel', { connection: id, subject: subjectOf(item) });
        }}
      >
        {t`Cancel`}
      </Button>
    </>
  );
}

/** Runs the call on a live connection to the trace's server, or else opens the connect form. */
function TraceControls({ connection, item, args, request, refuse, children }: Props): ReactElement {
  const target = describeTarget(connection.spec.target);
  const live = useBridge(({ connections }) =>
    connections.find(
      ({ status, spec }) => status === 'Connected' && describeTarget(spec.target) === target,
    ),
  );
  const run = (): void => {
    if (live && refuse()) return;
    saveDraft(draftKey(connection, subjectOf(item)), { json: stringifyJson(args, 2) });
    goTo(live ? { server: live.id, item: item.key } : { form: 'edit', item: item.key });
    if (live) makeCall(live.id, subjectOf(item), request());
  };
  return (
    <>
      <Button look="primary" data-run onClick={run}>
        {live ? t`Run on your connection` : t`Connect to run it…`}
      </Button>
      {children}
    </>
  );
}
