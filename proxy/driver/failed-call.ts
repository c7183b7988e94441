import { setTimeout as delay } from 'node:timers/promises';
import { OUTPUT_LAG_MS, outputOfCall } from '@/lib/history/call-output';
import type { CallOutput } from '@/lib/history/views';
import { FAILED_STATUSES } from '@/lib/session/rows';
import type { Connection } from '@/proxy/connection/connection';

const POLL_MS = 25;

/** What the server wrote during the latest call, if that failed. Waits briefly for a traceback. */
export async function outputOfFailedCall(connection: Connection): Promise<CallOutput | undefined> {
  const { trace, spec } = connection;
  const call = trace.history.model.calls.latest;
  if (!call) return undefined;
  const status = trace.history.rows.field(call.last, 'status');
  if (!FAILED_STATUSES.includes(status) && call.task?.status !== 'failed') return undefined;
  // A server that we did not start has only log messages, which come before the answer.
  if (spec.target.kind === 'url') return outputOfCall(trace, call);
  for (let waited = POLL_MS; ; waited += POLL_MS) {
    await delay(POLL_MS);
    const output = outputOfCall(trace, call);
    if (output.exceptions.length > 0 || output.isComplete || waited >= OUTPUT_LAG_MS) return output;
  }
}
