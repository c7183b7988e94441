import { RecordedServer } from '@/lib/session/recorded-server';
import type { Trace } from './trace';

/** Learns from each event that the trace reads from now on. */
export function recordedServerOf(trace: Trace): RecordedServer {
  const server = new RecordedServer(trace.history.rows, (position) => trace.event(position));
  trace.on('append', (event, messages, rows) => {
    server.note(event, messages, rows);
  });
  return server;
}
