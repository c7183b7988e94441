import { partsOfResult } from '@/lib/chat/result-parts';
import type { ServerOffer } from '@/lib/chat/tool-offer';
import { InputError } from '@/lib/errors';
import { at, type JsonObject } from '@/lib/json/value';
import { describeRpcError } from '@/lib/protocol/message';
import { readServerInfo } from '@/lib/protocol/server-info';
import { subjectNamedBy } from '@/lib/session/calls';
import type { ChatEventOf } from '@/lib/trace/events';
import type { CallOptions } from '@/proxy/connection/connection';
import type { Driver } from '@/proxy/driver/driver';
import { Failure } from '@/proxy/driver/failure';

export type ToolOutcome = Pick<ChatEventOf<'result'>, 'parts' | 'isError' | 'frame'>;

/** Waits for a server that is restarting. One that is down offers the tools that it last had. */
export async function offerOf(driver: Driver): Promise<ServerOffer> {
  const { connection } = driver;
  const { catalog, trace, id } = connection;
  try {
    await driver.connected();
    await connection.listed();
    if (!catalog.tools) await driver.list('tools');
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
  }
  const { handshake } = trace.history.model;
  return {
    connection: id,
    name: handshake?.serverName ?? 'server',
    instructions: handshake && readServerInfo(trace.resultAt(handshake.response)).instructions,
    tools: [...(catalog.tools?.values() ?? [])],
  };
}

/** Calls a tool for a model. A call that fails in any way gives an error that the model can read. */
export async function callTool(
  driver: Driver,
  params: JsonObject,
  options: CallOptions,
): Promise<ToolOutcome> {
  let frame: number | undefined;
  try {
    const ending = await driver.call('tools/call', params, options);
    frame = lastFrameOf(driver, params, ending.id);
    const { result = null, error } = await driver.answerOf('tools/call', ending);
    if (error !== undefined) return { ...failed(describeRpcError(error)), frame };
    return { parts: partsOfResult(result), isError: at(result, 'isError') === true, frame };
  } catch (error) {
    if (options.signal?.aborted) return { ...failed('The user stopped the call.'), frame };
    if (error instanceof Failure) return { ...failed(error.diagnosis.cause), frame };
    if (error instanceof InputError) return failed(error.message);
    throw error;
  }
}

export function failed(text: string): ToolOutcome {
  return { parts: [{ type: 'text', text }], isError: true };
}

function lastFrameOf(
  { connection: { trace } }: Driver,
  params: JsonObject,
  id: number | undefined,
): number | undefined {
  const { model, rows } = trace.history;
  const calls = model.calls.about(subjectNamedBy('tools/call', params) ?? '');
  const call = calls.findLast((candidate) => candidate.id === id);
  return call && call.last !== call.first ? trace.event(rows.field(call.last, 'event')).seq : id;
}
