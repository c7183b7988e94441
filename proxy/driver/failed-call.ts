import { setTimeout as delay } from 'node:timers/promises';
import { OUTPUT_LAG_MS, outputOfCall } from '@/lib/history/call-output';
import { OVERLAP_NOTE, type CallOutput } from '@/lib/history/views';
import type { CallRecord } from '@/lib/session/calls';
import { hasFailed } from '@/lib/session/state';
import { tracebackText } from '@/lib/traceback/traceback-text';
import type { Connection } from '@/proxy/connection/connection';
import type { Trace } from '@/proxy/store/trace';

const POLL_MS = 25;

export function latestCallIfFailed({ history }: Trace): CallRecord | undefined {
  const call = history.model.calls.latest;
  return call && hasFailed({ ...call, last: history.row(call.last) }) ? call : undefined;
}

/** What the server wrote during the latest call, if that failed. Waits briefly for a traceback. */
export async function outputOfFailedCall(connection: Connection): Promise<CallOutput | undefined> {
  const { trace } = connection;
  const call = latestCallIfFailed(trace);
  if (!call) return undefined;
  // A server that we did not start has only log messages, which come before the answer.
  if (connection.state.spec.target.kind === 'url') return outputOfCall(trace, call);
  for (let waited = POLL_MS; ; waited += POLL_MS) {
    await delay(POLL_MS);
    const output = outputOfCall(trace, call);
    if (output.exceptions.length > 0 || output.isComplete || waited >= OUTPUT_LAG_MS) return output;
  }
}

/** The exceptions that were logged during the latest call, unless that is still the `earlier` one. */
export function tracebackSince(
  trace: Trace,
  earlier: CallRecord | undefined,
): string[] | undefined {
  const call = trace.history.model.calls.latest;
  if (!call || call === earlier) return undefined;
  const { exceptions, mayBeOfAnotherCall } = outputOfCall(trace, call);
  if (exceptions.length === 0) return undefined;
  return [...(mayBeOfAnotherCall ? [OVERLAP_NOTE] : []), ...tracebackText(exceptions)];
}
