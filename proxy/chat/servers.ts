import { nameInHost } from '@/lib/chat/host-offer';
import { partsOfResult, withinLimit } from '@/lib/chat/result-parts';
import type { ServerOffer } from '@/lib/chat/tool-offer';
import { InputError } from '@/lib/errors';
import type { AnsweredCall, HostProfile } from '@/lib/host-profiles/profile';
import { english } from '@/lib/i18n/text';
import { at, type JsonObject } from '@/lib/json/value';
import { isVisibleTo } from '@/lib/protocol/apps';
import { describeRpcError } from '@/lib/protocol/message';
import { readServerInfo } from '@/lib/protocol/server-info';
import { subjectNamedBy } from '@/lib/session/calls';
import type { ChatEventOf } from '@/lib/trace/events';
import type { Connection } from '@/proxy/connection/connection';
import type { CallOptions } from '@/proxy/connection/running-calls';
import type { Driver } from '@/proxy/driver/driver';
import { Failure } from '@/proxy/driver/failure';
import { unlessAborted } from '@/proxy/io/unless-aborted';

export type ToolOutcome = Pick<ChatEventOf<'result'>, 'parts' | 'isError' | 'frame' | 'durationMs'>;

export type Answer = Pick<AnsweredCall, 'result' | 'error' | 'durationMs'>;

const STOPPED = english`The user stopped the call.`;
const NOT_SENT = english`The call was not sent, because the server is not connected.`;
const INTERRUPTED = english`The server was restarted or disconnected before it answered.`;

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

/** A server that is down offers the tools that it last had. A host's profile decides which of them a model gets. */
export function offerOf(
  { catalog, trace, id, state }: Connection,
  host?: HostProfile,
): ServerOffer {
  const { handshake } = trace.history.model;
  return {
    connection: id,
    name: host
      ? nameInHost(host, state.spec, handshake?.serverName)
      : (handshake?.serverName ?? 'server'),
    instructions: handshake && readServerInfo(trace.resultAt(handshake.response)).instructions,
    tools: [...(catalog.tools?.values() ?? [])].filter(
      (tool) => host?.offersAppTools || isVisibleTo('model', tool),
    ),
  };
}

/** Calls a tool for a model. A call that fails in any way gives an error that the model can read. */
export async function callTool(
  driver: Driver,
  params: JsonObject,
  options: CallOptions & { signal: AbortSignal },
  outcomeOf: (answer: Answer) => ToolOutcome,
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
    return { ...outcomeOf({ result, error, durationMs: recorded.durationMs }), ...recorded };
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

/** What a model is given of a server's answer, as the host would give it if there is one. */
export function outcomeOfCall(call: AnsweredCall, host: HostProfile | undefined): ToolOutcome {
  const { result = null, error } = call;
  const isError = error !== undefined || at(result, 'isError') === true;
  if (host)
    return {
      parts: withinLimit(host.resultFor(call)),
      isError: isError || host.refuses?.(result) === true,
    };
  return error === undefined
    ? { parts: partsOfResult(result), isError }
    : failed(describeRpcError(error));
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
