import type { Snippet } from '@/lib/copy/snippet';
import { InputError } from '@/lib/errors';
import { at, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { paramHeaderFault, paramHeaders } from '@/lib/protocol/param-headers';
import { mirrorsParams } from '@/lib/protocol/versions';
import type { Handshake } from '@/lib/session/state';
import type { ServerSpec } from '@/lib/target/spec';
import type { Session } from '@/proxy/client/session';
import type { Catalog } from './catalog';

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

/** For a `tools/call` that is sent unchanged, its tool's input schema and the headers that it needs. */
export function toolFacts(
  { method, params }: Partial<JsonObject>,
  catalog: Catalog,
  handshake: Handshake | undefined,
): Pick<Snippet, 'inputSchema' | 'paramHeaders'> {
  if (method !== 'tools/call') return { inputSchema: undefined, paramHeaders: {} };
  const inputSchema = at(catalog.tool(stringAt(params, 'name')), 'inputSchema');
  const isMirrored = handshake && mirrorsParams(handshake);
  return {
    inputSchema,
    paramHeaders: isMirrored ? paramHeaders(inputSchema, at(params, 'arguments')) : {},
  };
}
