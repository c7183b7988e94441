import * as sdk from '@modelcontextprotocol/core';
import * as z from 'zod';
import { msg } from '@/lib/i18n/text';
import { isObject, objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import type { Fault } from '@/lib/schema/fault';
import { blocksIn } from './content';
import { isCacheable } from './lists';
import { isModern } from './versions';
import { faultsAgainst, withBasePath } from './zod-faults';

const BLOCKS_SINCE = new Map<string | undefined, string>([
  ['audio', '2025-03-26'],
  ['resource_link', '2025-06-18'],
]);

const CACHING_HINTS = z.object({
  ttlMs: z.int().min(0),
  cacheScope: z.enum(['public', 'private']),
});

/** Finds the version-specific faults in a result, which the SDK's shared schemas let through. */
export function versionFaults(
  method: string,
  result: JsonObject,
  version: string | undefined,
): Fault[] {
  if (version === undefined) return [];
  const faults = isModern(version)
    ? modernFaults(method, result)
    : legacyFaults(method, result, version);
  if (method === 'tools/call' && !('content' in result))
    faults.push(fault(['content'], msg`is required in ${version}`));
  for (const { block, path } of blocksIn(result)) {
    const since = BLOCKS_SINCE.get(stringAt(block, 'type')) ?? '';
    if (version < since)
      faults.push(fault([...path.map(String), 'type'], msg`does not exist before ${since}`));
  }
  return faults;
}

function modernFaults(method: string, result: JsonObject): Fault[] {
  const extensions =
    method === 'server/discover' ? objectAt(result, 'capabilities', 'extensions') : undefined;
  return [
    ...(isCacheable(method) ? faultsAgainst(CACHING_HINTS, result) : []),
    ...Object.keys(extensions ?? {})
      .filter((name) => !name.includes('/'))
      .map((name) =>
        fault(
          ['capabilities', 'extensions', name],
          msg`must have a prefix, such as "com.example/"`,
        ),
      ),
  ];
}

function legacyFaults(method: string, result: JsonObject, version: string): Fault[] {
  const { _meta: meta, structuredContent = {} } = result;
  const faults = isObject(meta)
    ? withBasePath(['_meta'], faultsAgainst(sdk.RequestMetaSchema, meta))
    : [];
  if (method === 'tools/call' && !isObject(structuredContent))
    faults.push(fault(['structuredContent'], msg`must be an object in ${version}`));
  return faults;
}

function fault(path: string[], message: string): Fault {
  return { path, keyword: 'version', message };
}
