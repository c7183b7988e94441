import { InputError } from '@/lib/errors';
import { at, type Json, type JsonObject } from '@/lib/json/value';
import { paramHeaderFault, paramHeaders } from '@/lib/protocol/param-headers';
import { mirrorsParams } from '@/lib/protocol/versions';
import type { ServerSpec } from '@/lib/target/spec';
import type { Session } from './session';

interface ToolCall {
  params: JsonObject | undefined;
  headers?: Record<string, string>;
}

/** Adds to a call what its tool's definition asks for: running as a task, or headers. */
export function prepareToolCall(
  params: JsonObject | undefined,
  tool: Json | undefined,
  { handshake }: Session,
  { without = [] }: ServerSpec,
): ToolCall {
  if (mirrorsParams(handshake)) {
    const schema = at(tool, 'inputSchema');
    const fault = paramHeaderFault(schema);
    if (fault) throw new InputError(fault);
    return { params, headers: paramHeaders(schema, params?.arguments) };
  }
  const needsTask =
    at(tool, 'execution', 'taskSupport') === 'required' &&
    handshake.offers.toolTasks &&
    !without.includes('tasks');
  return { params: needsTask ? { task: {}, ...params } : params };
}
