import { at, stringAt, type Json, type JsonPath } from '@/lib/json/value';
import type { ServerRequest } from './server-requests';

const FOR_NOTIFICATION = new Map<Json | undefined, JsonPath>([
  ['notifications/message', ['logging']],
  ['notifications/tools/list_changed', ['tools', 'listChanged']],
  ['notifications/prompts/list_changed', ['prompts', 'listChanged']],
  ['notifications/resources/list_changed', ['resources', 'listChanged']],
  ['notifications/resources/updated', ['resources', 'subscribe']],
]);

/** The capability that a server needs to send this notification, if the server did not declare it. */
export function missingServerCapability(
  method: Json | undefined,
  declared: Json | undefined,
): string | undefined {
  return missing(FOR_NOTIFICATION.get(method), declared);
}

/** The capability that a client needs to receive this request, if the client did not declare it. */
export function missingClientCapability(
  { method, params }: ServerRequest,
  declared: Json | undefined,
): string | undefined {
  if (method === 'roots/list') return missing(['roots'], declared);
  if (method === 'sampling/createMessage')
    return (
      missing(['sampling'], declared) ??
      ((at(params, 'tools') ?? at(params, 'toolChoice'))
        ? missing(['sampling', 'tools'], declared)
        : undefined)
    );
  if (method !== 'elicitation/create') return undefined;
  const mode = stringAt(params, 'mode') ?? 'form';
  // A client that declares elicitation with no mode supports the form mode.
  const isImplied = mode === 'form' && !at(declared, 'elicitation', 'url');
  return (
    missing(['elicitation'], declared) ??
    (isImplied ? undefined : missing(['elicitation', mode], declared))
  );
}

function missing(needed: JsonPath | undefined, declared: Json | undefined): string | undefined {
  return needed && declared && !at(declared, ...needed) ? needed.join('.') : undefined;
}
