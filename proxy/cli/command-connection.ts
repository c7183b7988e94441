import type { ServerSpec } from '@/lib/target/spec';
import { Connection } from '@/proxy/connection/connection';
import { newAutomaticTrace, newTraceId } from '@/proxy/store/automatic-traces';
import { stateFolder } from '@/proxy/store/state-folder';
import { Trace } from '@/proxy/store/trace';
import { traceToRecord } from './open-trace';
import { tellLocalized } from './terminal';

/** Ignores the choices saved from the page, so that a command behaves the same everywhere. */
export function commandConnection(spec: ServerSpec, tracePath: string | undefined): Connection {
  const [home, id] = [stateFolder(), newTraceId()];
  const trace =
    tracePath === undefined
      ? newAutomaticTrace(home, { label: id, announce: tellLocalized }, (path) => new Trace(path))
      : traceToRecord(tracePath);
  return new Connection(id, { ...spec, watch: false }, trace, home, { listsOnDemand: true });
}
