import { at, stringAt, type Json, type JsonPath } from '@/lib/json/value';
import type { ServerRequest } from './server-requests';

const FOR_NOTIFICATION = new Map<Json | undefined, JsonPath>([
  ['notifications/message', ['logging']],
  ['notifications/tools/list_changed', ['tools', 'listChanged']],
  ['notifications/prompts/list_changed', ['prompts', 'listChanged']],
  ['notifications/resources/list_changed', ['resources', 'listChanged']],
  ['notifications/resources/updated', ['resources', 'subscribe']],
]);

/** The capability that a server must declare to send a notification, if it has not declared it. */
export function missingServerCapability(
  method: Json | undefined,
  declared: Json | undefined,
): string | undefined {
  return missing(FOR_NOTIFICATION.get(method), declared);
}

/** The capability that a client must declare to get a request, if it has not declared it. */
export function missingClientCapability(
  { method, params }: ServerRequest,
  declared: Json | undefined,
): string | undefined {
  if (method === 'roots/list') return missing(['roots'], declared);
  if (method === 'sampling/createMessage')
    return (
      missing(['sampling'], declared) ??
      (at(params, 'tools') ? missing(['sampling', 'tools'], declared) : undefined)
    );
  if (method !== 'elicitation/create') return undefined;
  const mode = stringAt(params, 'mode') === 'url' ? 'url' : 'form';
  // A client that names no mode has the form mode.
  const isImplied = mode === 'form' && !at(declared, 'elicitation', 'url');
  return (
    missing(['elicitation'], declared) ??
    (isImplied ? undefined : missing(['elicitation', mode], declared))
  );
}

function missing(needed: JsonPath | undefined, declared: Json | undefined): string | undefined {
  return needed && declared && !at(declared, ...needed) ? needed.join('.') : undefined;
}
