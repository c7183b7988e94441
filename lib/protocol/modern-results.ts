import * as z from 'zod';
import { msg } from '@/lib/i18n/text';
import { isObject, objectAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import type { Fault } from '@/lib/schema/fault';
import { METHOD_SCHEMAS, MODERN_ELICITATION } from './method-schemas';
import { faultsAgainst, withBasePath } from './zod-faults';

const typed = (...types: string[]): z.ZodType => z.object({ resultType: z.enum(types) });

const COMPLETE = typed('complete');
const RESULT_TYPES = new Map([
  ['tools/call', typed('complete', 'input_required', 'task')],
  ['resources/read', typed('complete', 'input_required')],
  ['prompts/get', typed('complete', 'input_required')],
]);

const INPUT_REQUEST = z.object({
  method: z.enum(['elicitation/create', 'sampling/createMessage', 'roots/list']),
});
const INPUT_REQUIRED = z.object({
  inputRequests: z.record(z.string(), z.unknown()).optional(),
  requestState: z.string().optional(),
  _meta: z.record(z.string(), z.unknown()).optional(),
});

/** In 2026-07-28 each result names its type, and each method allows only some types. */
export function resultTypeFaults(method: string, result: JsonObject): Fault[] {
  if (result.resultType === 'complete') return [];
  return faultsAgainst(RESULT_TYPES.get(method) ?? COMPLETE, result);
}

export function inputRequiredFaults(result: JsonObject): Fault[] {
  const faults = [...faultsAgainst(INPUT_REQUIRED, result), ...inputRequestFaults(result)];
  const asksNothing = Object.keys(objectAt(result, 'inputRequests') ?? {}).length === 0;
  if (faults.length > 0 || !asksNothing || 'requestState' in result) return faults;
  const message = msg`must hold a request, unless the result has a requestState`;
  return [{ path: ['inputRequests'], keyword: 'required', message }];
}

/** The faults in the `inputRequests` of a result or a task. */
export function inputRequestFaults(holder: JsonObject): Fault[] {
  return Object.entries(objectAt(holder, 'inputRequests') ?? {}).flatMap(([key, request]) =>
    withBasePath(['inputRequests', key], requestFaults(request)),
  );
}

function requestFaults(request: Json): Fault[] {
  const faults = faultsAgainst(INPUT_REQUEST, request);
  if (faults.length > 0 || !isObject(request)) return faults;
  const method = stringAt(request, 'method') ?? '';
  const [schema] =
    method === 'elicitation/create' ? [MODERN_ELICITATION] : (METHOD_SCHEMAS.get(method) ?? []);
  return schema ? faultsAgainst(schema, request) : [];
}
