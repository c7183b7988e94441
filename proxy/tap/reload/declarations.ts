// A host listens for `list_changed` only if the server declares it. With the tap, any list can change.
import { at, objectAt, type JsonObject } from '@/lib/json/value';
import { CHANGING_CAPABILITIES } from '@/lib/protocol/listen';

/** A handshake's response with `listChanged` for each of its lists. Undefined if it has that already. */
export function declaringListChanges(response: JsonObject): JsonObject | undefined {
  const result = objectAt(response, 'result');
  const declared = objectAt(result, 'capabilities');
  const added = CHANGING_CAPABILITIES.flatMap((name): [string, JsonObject][] => {
    const capability = objectAt(declared, name);
    if (!capability || capability.listChanged === true) return [];
    return [[name, { ...capability, listChanged: true }]];
  });
  if (added.length === 0) return undefined;
  const capabilities = { ...declared, ...Object.fromEntries(added) };
  return { ...response, result: { ...result, capabilities } };
}

/** A stream's acknowledgment with each list that was asked for. Undefined if it has them already. */
export function acknowledgingListChanges(
  acknowledgment: JsonObject,
  listen: JsonObject,
): JsonObject | undefined {
  const params = objectAt(acknowledgment, 'params');
  const honored = objectAt(params, 'notifications');
  const added = CHANGING_CAPABILITIES.map((name) => `${name}ListChanged`).filter(
    (key) => at(listen, 'params', 'notifications', key) === true && at(honored, key) !== true,
  );
  if (added.length === 0) return undefined;
  const notifications = { ...honored, ...Object.fromEntries(added.map((key) => [key, true])) };
  return { ...acknowledgment, params: { ...params, notifications } };
}
