import type { ServerSpec } from '@/lib/target/spec';
import { Connection, newConnectionId } from '@/proxy/connection/connection';
import { traceFor } from '@/proxy/store/automatic-traces';
import { stateFolder } from '@/proxy/store/state-folder';
import { openTrace } from './open-trace';

/** What was chosen for the server in the page is not recalled, so a command does the same everywhere. */
export function commandConnection(spec: ServerSpec, tracePath: string | undefined): Connection {
  const [home, id] = [stateFolder(), newConnectionId()];
  const trace = traceFor(
    home,
    id,
    tracePath === undefined ? undefined : openTrace(tracePath, 'record'),
  );
  return new Connection(id, { ...spec, watch: false }, trace, home, { listsOnDemand: true });
}
