import * as sdk from '@modelcontextprotocol/core';
import type * as z from 'zod';
import { msg } from '@/lib/i18n/text';
import { arrayAt, isObject, numberAt, withKey, type Json, type JsonObject } from '@/lib/json/value';
import { mismatchFault, type Fault } from '@/lib/schema/fault';
import { blocksIn } from './content';
import { listKindOf, LISTS, type ListKind } from './lists';
import { ITEM_SCHEMAS, METHOD_SCHEMAS } from './method-schemas';
import { inputRequiredFaults, resultTypeFaults } from './modern-results';
import { createdTaskFaults, polledTaskFaults } from './task-faults';
import { announcesTask } from './tasks';
import { versionFaults } from './version-faults';
import { isModern } from './versions';
import { faultsAgainst, withBasePath } from './zod-faults';

interface Request {
  method: string;
  params: Json | undefined;
}

export function messageFaults(method: string, message: JsonObject): Fault[] {
  const [schema] = METHOD_SCHEMAS.get(method) ?? [];
  return schema && isObject(message.params ?? {}) ? faultsAgainst(schema, message) : [];
}

/** Paths start at the result. */
export function resultFaults(
  { method, params }: Request,
  result: JsonObject,
  version: string | undefined,
): Fault[] {
  const modern = isModern(version);
  const typeFaults = modern ? resultTypeFaults(method, result) : [];
  if (modern && result.resultType === 'input_required')
    return typeFaults.length > 0 ? typeFaults : inputRequiredFaults(result);
  if (announcesTask(params, result, modern))
    return typeFaults.length > 0 ? typeFaults : createdTaskFaults(result, modern);
  if (method === 'tasks/get') return [...typeFaults, ...polledTaskFaults(result, modern)];
  return [
    ...typeFaults,
    ...completeResultFaults(method, result),
    ...versionFaults(method, result, version),
  ];
}

export function toolResultFaults(result: JsonObject): Fault[] {
  return completeResultFaults('tools/call', result);
}

export function itemFaults(kind: ListKind, definition: Json): Fault[] {
  return [
    ...faultsAgainst(ITEM_SCHEMAS[kind], definition, hasOwnRule),
    ...(kind === 'resources' ? sizeFaults(definition) : []),
  ];
}

function completeResultFaults(method: string, result: JsonObject): Fault[] {
  const [, schema = sdk.ResultSchema] = METHOD_SCHEMAS.get(method) ?? [];
  const kind = listKindOf(method);
  // A list's items are checked one by one.
  const hasItems = kind && arrayAt(result, LISTS[kind].key);
  const judged = hasItems ? withKey(result, LISTS[kind].key, []) : result;
  const faults = faultsAgainst(schema, judged, hasOwnRule);
  for (const { block, path } of blocksIn(result))
    if (block.type === 'resource_link') faults.push(...withBasePath(path, sizeFaults(block)));
  return faults;
}

/** The SDK takes any number for a resource's size, and the specification only an integer. */
function sizeFaults(resource: Json): Fault[] {
  const size = numberAt(resource, 'size') ?? 0;
  return Number.isInteger(size) ? [] : [mismatchFault(['size'], 'type', msg`an integer`, size)];
}

/** Other rules report bad base64 and timestamps. A root may have any scheme, so users can try any. */
function hasOwnRule({ code }: z.core.$ZodIssue): boolean {
  return code === 'custom' || code === 'invalid_format';
}
