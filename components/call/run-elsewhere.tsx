import type { ReactElement } from 'react';
import { useBridge } from '@/components/state/bridge';
import { makeCall, type Request } from '@/components/state/calls';
import { goTo } from '@/components/state/place';
import { Button } from '@/components/ui/button';
import type { ConnectionState } from '@/lib/bridge/state';
import { subjectOf, type Item } from '@/lib/protocol/items';
import { describeTarget } from '@/lib/target/target';

interface Props {
  recording: ConnectionState;
  item: Item;
  request: () => Request;
}

/** A trace's call is run on a connection of our own. If there is none, its command is shown first. */
export function RunElsewhere({ recording, item, request }: Props): ReactElement {
  const target = describeTarget(recording.spec.target);
  const own = useBridge(({ connections }) =>
    connections.find(
      ({ status, spec }) => status === 'Connected' && describeTarget(spec.target) === target,
    ),
  );
  const run = (): void => {
    goTo(own ? { server: own.id, item: item.key } : { form: 'edit', item: item.key });
    if (own) makeCall(own.id, subjectOf(item), request());
  };
  return (
    <Button look="primary" data-run onClick={run}>
      {own ? 'Run on your connection' : 'Connect to run it…'}
    </Button>
  );
}
