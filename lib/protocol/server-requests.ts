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
  const embedded = Object.keys(objectAt(message.result, 'inputRequests') ?? {});
  const paths = [[], ...embedded.map((key) => ['result', 'inputRequests', key])];
  return paths.flatMap((path) => {
    const method = stringAt(message, ...path, 'method');
    return method === undefined ? [] : { method, params: at(message, ...path, 'params'), path };
  });
}
