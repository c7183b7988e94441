import { objectAt, type JsonObject } from '@/lib/json/value';
import { ENVELOPE } from '@/lib/protocol/envelope';
import { asCurl } from './curl';
import { asJsonRpc } from './json-rpc';
import { asPython } from './python';
import type { Snippet } from './snippet';
import { asTypeScript } from './typescript';

const FORMATS = { 'JSON-RPC': asJsonRpc, curl: asCurl, TypeScript: asTypeScript, Python: asPython };

const ADDED_BY_CLIENTS = new Set<string>([...Object.values(ENVELOPE), 'progressToken']);

export interface Copy {
  format: string;
  text: string;
}

/** The request in each format that can express it. Its params may be those of a recorded one. */
export function copiesOf(recorded: Snippet): Copy[] {
  const snippet = { ...recorded, params: ownParams(recorded.params) };
  return Object.entries(FORMATS).flatMap(([format, write]) => {
    const text = write(snippet);
    return text === undefined ? [] : { format, text };
  });
}

function ownParams({ _meta: meta, ...params }: JsonObject): JsonObject {
  const own = Object.entries(objectAt(meta) ?? {}).filter(([key]) => !ADDED_BY_CLIENTS.has(key));
  return own.length > 0 ? { ...params, _meta: Object.fromEntries(own) } : params;
}
