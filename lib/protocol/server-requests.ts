import {
  at,
  objectAt,
  stringAt,
  type Json,
  type JsonObject,
  type JsonPath,
} from '@/lib/json/value';

export interface ServerRequest {
  method: string;
  params: Json | undefined;
  /** The request's path within the message. */
  path: JsonPath;
}

/** The requests in a server's message: the message itself, or its result's `inputRequests`. */
export function requestsIn(message: JsonObject): ServerRequest[] {
  const { method, params, result } = message;
  const requests: ServerRequest[] =
    typeof method === 'string' ? [{ method, params, path: [] }] : [];
  const inputRequests = objectAt(result, 'inputRequests');
  if (!inputRequests) return requests;
  for (const [key, request] of Object.entries(inputRequests)) {
    const [asked, path] = [stringAt(request, 'method'), ['result', 'inputRequests', key]];
    if (asked !== undefined) requests.push({ method: asked, params: at(request, 'params'), path });
  }
  return requests;
}
