import { isObject, stringAt, type JsonObject } from '@/lib/json/value';
import type { Fault } from '@/lib/schema/fault';
import { blocksIn } from './content';
import { listKindOf } from './lists';
import { isModern } from './versions';

const BLOCKS_SINCE = new Map<string | undefined, string>([
  ['audio', '2025-03-26'],
  ['resource_link', '2025-06-18'],
]);

/** The SDK publishes one set of schemas for all versions. This is what they let pass in a result. */
export function versionFaults(
  method: string,
  result: JsonObject,
  version: string | undefined,
): Fault[] {
  if (version === undefined) return [];
  const fault = (path: string[], message: string): Fault => ({ path, keyword: 'version', message });
  const isCached = method === 'resources/read' || listKindOf(method) !== undefined;
  const required = [
    ...(method === 'tools/call' ? ['content'] : []),
    ...(isModern(version) ? ['resultType', ...(isCached ? ['ttlMs', 'cacheScope'] : [])] : []),
  ];
  const faults = required
    .filter((key) => !(key in result))
    .map((key) => fault([key], `is required in ${version}`));
  if (!isModern(version) && 'structuredContent' in result && !isObject(result.structuredContent))
    faults.push(fault(['structuredContent'], `must be an object in ${version}`));
  for (const { block, path } of blocksIn(result)) {
    const since = BLOCKS_SINCE.get(stringAt(block, 'type')) ?? '';
    if (version < since)
      faults.push(fault([...path.map(String), 'type'], `does not exist before ${since}`));
  }
  return faults;
}
