import { tryParseJson } from '@/lib/json/text';
import { at, isObject, type Json } from '@/lib/json/value';
import { kindOf } from '@/lib/protocol/message';

const TOKEN_VALUE =
  /(?=["\d-])(?<="progressToken"\s*:\s*)(?:"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*)/g;

/** Gives a request that has a `params._meta.progressToken` a new token. All other text is kept. */
export function renewProgressToken(text: string, newToken: () => string): string {
  if (tokenOfRequest(text) === undefined) return text;
  const token = newToken();
  // The key may also occur elsewhere, such as in a tool's arguments, so each match is tried.
  for (const { 0: old, index } of text.matchAll(TOKEN_VALUE)) {
    const renewed = text.slice(0, index) + JSON.stringify(token) + text.slice(index + old.length);
    if (tokenOfRequest(renewed) === token) return renewed;
  }
  return text;
}

function tokenOfRequest(text: string): Json | undefined {
  const message = tryParseJson(text);
  const isRequest = isObject(message) && kindOf(message) === 'request';
  return isRequest ? at(message, 'params', '_meta', 'progressToken') : undefined;
}
