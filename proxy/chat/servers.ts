import { partsOfResult } from '@/lib/chat/result-parts';
import type { ServerOffer } from '@/lib/chat/tool-offer';
import { InputError } from '@/lib/errors';
import { at, type JsonObject } from '@/lib/json/value';
import { isVisibleTo } from '@/lib/protocol/apps';
import { describeRpcError } from '@/lib/protocol/message';
import { readServerInfo } from '@/lib/protocol/server-info';
import { subjectNamedBy } from '@/lib/session/calls';
import type { ChatEventOf } from '@/lib/trace/events';
import type { CallOptions, Connection } from '@/proxy/connection/connection';
import type { Driver } from '@/proxy/driver/driver';
import { Failure } from '@/proxy/driver/failure';
import { unlessAborted } from '@/proxy/io/unless-aborted';

export type ToolOutcome = Pick<ChatEventOf<'result'>, 'parts' | 'isError' | 'frame' | 'durationMs'>;

const STOPPED = 'The user stopped the call.';
const NOT_SENT = 'The call was not sent, because the server is not connected.';
const INTERRUPTED = 'The server was restarted or disconnected before it answered.';

/** Waits for a server that is restarting, and then for its tools, but not for its other lists. */
export async function toolsListed(driver: Driver): Promise<void> {
  const { connection } = driver;
  try {
    await driver.connected();
    await connection.listed(['tools']);
    if (!connection.catalog.tools) await driver.list('tools');
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
  }
}

/** A server that is down offers the tools that it last had. */
export function offerOf({ catalog, trace, id }: Connection): ServerOffer {
  const { handshake } = trace.history.model;
  return {
    connection: id,
    name: handshake?.serverName ?? 'server',
    instructions: handshake && readServerInfo(trace.resultAt(handshake.response)).instructions,
    tools: [...(catalog.tools?.values() ?? [])].filter((tool) => isVisibleTo('model', tool)),
  };
}

/** Calls a tool for a model. A call that fails in any way gives an error that the model can read. */
export async function callTool(
  driver: Driver,
  params: JsonObject,
  options: CallOptions & { signal: AbortSignal },
): Promise<ToolOutcome> {
  const { signal } = options;
  const { connection } = driver;
  let recorded: Pick<ToolOutcome, 'frame' | 'durationMs'> = {};
  try {
    // A server that is restarting may keep a call waiting, and the call must not be sent after Stop.
    await unlessAborted(driver.prepareFor('tools/call', params), signal);
    signal.throwIfAborted();
    const { attempts } = connection;
    const ending = await driver.call('tools/call', params, options);
    recorded = recordOf(driver, params, ending.id);
    if (!ending.answer) signal.throwIfAborted();
    if (!ending.answer && connection.attempts !== attempts)
      return { ...failed(INTERRUPTED), ...recorded };
    const { result = null, error } = await driver.answerOf('tools/call', ending);
    if (error !== undefined) return { ...failed(describeRpcError(error)), ...recorded };
    return { parts: partsOfResult(result), isError: at(result, 'isError') === true, ...recorded };
  } catch (error) {
    if (signal.aborted) return { ...failed(STOPPED), ...recorded };
    if (
      error instanceof Failure &&
      recorded.frame === undefined &&
      connection.summary.status !== 'Connected'
    )
      return failed(NOT_SENT);
    if (error instanceof Failure) return { ...failed(error.diagnosis.cause), ...recorded };
    if (error instanceof InputError) return failed(error.message);
    throw error;
  }
}

export function failed(text: string): ToolOutcome {
  return { parts: [{ type: 'text', text }], isError: true };
}

function recordOf(
  { connection: { trace } }: Driver,
  params: JsonObject,
  id: number | undefined,
): Pick<ToolOutcome, 'frame' | 'durationMs'> {
  const { model, rows } = trace.history;
  const calls = model.calls.about(subjectNamedBy('tools/call', params) ?? '');
  const call = calls.findLast((candidate) => candidate.id === id);
  if (!call) return { frame: id };
  const { first, last } = call;
  const duration = rows.field(last, 'duration');
  return {
    frame: last === first ? id : trace.event(rows.field(last, 'event')).seq,
    durationMs: duration && rows.field(last, 'time') - rows.field(first, 'time') + duration,
  };
}
