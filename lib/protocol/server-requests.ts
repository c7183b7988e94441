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
  /** Its place in the message. */
  path: JsonPath;
}

/** What a server's message asks of the client: the message itself, or the `inputRequests` of its result. */
export function requestsIn(message: JsonObject): ServerRequest[] {
  const embedded = Object.keys(objectAt(message.result, 'inputRequests') ?? {});
  const paths = [[], ...embedded.map((key) => ['result', 'inputRequests', key])];
  return paths.flatMap((path) => {
    const method = stringAt(message, ...path, 'method');
    return method === undefined ? [] : { method, params: at(message, ...path, 'params'), path };
  });
}
