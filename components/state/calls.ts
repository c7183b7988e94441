import { useQuery } from '@tanstack/react-query';
import { stringifyJson } from '@/lib/json/text';
import type { Json, JsonObject } from '@/lib/json/value';
import { subjectOf } from '@/lib/protocol/items';
import { responseIn } from '@/lib/protocol/message';
import type { CallState } from '@/lib/session/state';
import { ask } from './bridge';
import { showNotice } from './notices';
import { eventKey, liveKey, queryClient } from './query-client';
import { fetchResults } from './trace-queries';

export interface Request {
  method: string;
  params?: JsonObject;
}

function callsKey(connection: string, subject: string): string[] {
  return [...liveKey(connection), 'calls', subject];
}

/** The calls made for a subject, such as `tool:add`, oldest first. */
export function useCalls(connection: string, subject: string): CallState[] | undefined {
  return useQuery({
    queryKey: callsKey(connection, subject),
    queryFn: () => ask('calls', { connection, subject }),
    structuralSharing: true,
  }).data;
}

export function makeCall(connection: string, subject: string, { method, params }: Request): void {
  ask('call', { connection, subject, method, params: params && stringifyJson(params) }).then(
    ({ calls, answer, enclosure: raw }) => {
      if (answer)
        queryClient.setQueryData(eventKey(connection, answer.position), [{ ...answer.event, raw }]);
      queryClient.setQueryData(callsKey(connection, subject), calls);
    },
    showNotice,
  );
}

/** Makes a call and waits for it. `result` is undefined if the call failed, and `call` then says why. */
export async function awaitCall(
  connection: string,
  subject: string,
  { method, params }: Request,
): Promise<{ call: CallState | undefined; result: Json | undefined }> {
  const input = { connection, subject, method, params: params && stringifyJson(params) };
  const { calls, answer, enclosure = '' } = await ask('call', input);
  const call = calls.findLast(({ phase }) => phase !== 'running');
  const { answer: event, id = '' } = call?.last ?? {};
  if (answer && answer.position === event)
    return { call, result: responseIn(enclosure, id)?.result };
  const [result] = event === undefined ? [] : await fetchResults(connection, [{ event, id }]);
  return { call, result };
}

export function readRequest(uri: string): Request {
  return { method: 'resources/read', params: { uri } };
}

export function readResource(connection: string, key: string, uri = key): void {
  makeCall(connection, subjectOf({ kind: 'resources', key }), readRequest(uri));
}
