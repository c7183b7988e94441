import { useQuery } from '@tanstack/react-query';
import { stringifyJson } from '@/lib/json/text';
import type { JsonObject } from '@/lib/json/value';
import type { Item } from '@/lib/protocol/items';
import type { Row } from '@/lib/trace/rows';
import { ask } from './bridge';
import { showNotice } from './notices';
import { liveKey, queryClient } from './query-client';

export interface Request {
  method: string;
  params?: JsonObject;
}

export function subjectOf({ kind, key }: Pick<Item, 'kind' | 'key'>): string {
  return `${kind}:${key}`;
}

function callsKey(connection: string, subject: string): string[] {
  return [...liveKey(connection), 'calls', subject];
}

/** The History rows of the calls about a subject, oldest first. */
export function useCalls(connection: string, subject: string): Row[] | undefined {
  return useQuery({
    queryKey: callsKey(connection, subject),
    queryFn: () => ask('calls', { connection, subject }),
    structuralSharing: true,
  }).data;
}

export function makeCall(connection: string, subject: string, { method, params }: Request): void {
  ask('call', { connection, subject, method, params: params && stringifyJson(params) }).then(
    (rows) => queryClient.setQueryData(callsKey(connection, subject), rows),
    showNotice,
  );
}

export function readRequest(uri: string): Request {
  return { method: 'resources/read', params: { uri } };
}

export function readResource(connection: string, key: string, uri = key): void {
  makeCall(connection, subjectOf({ kind: 'resources', key }), readRequest(uri));
}
