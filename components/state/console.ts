import type { ConnectionState } from '@/lib/bridge/state';
import { stringifyJson, tryParseJson } from '@/lib/json/text';
import { isObject } from '@/lib/json/value';
import { kindOf } from '@/lib/protocol/message';
import { CONSOLE_SUBJECT } from '@/lib/session/calls';
import { draftKey, saveDraft, useDraft } from './drafts';
import { dispatch } from './notices';
import { renewProgressToken } from './progress-token';
import { goTo } from './route';

const LAST_ID_KEY = 'mcp-inspect.console-id';
const GENERATED_ID = /(?<="id"\s*:\s*")console-\d+(?=")/;

export function useConsoleText(connection: ConnectionState): string {
  return useDraft(draftKey(connection, CONSOLE_SUBJECT))?.json ?? '';
}

export function setConsoleText(connection: ConnectionState, text: string): void {
  saveDraft(draftKey(connection, CONSOLE_SUBJECT), { json: text });
}

/** Returns an unused request id. The counter is stored, so that it survives a reload. */
export function freshId(): string {
  const next = Number(localStorage.getItem(LAST_ID_KEY)) + 1;
  localStorage.setItem(LAST_ID_KEY, String(next));
  return `console-${next}`;
}

/** After sending, a generated id and its progress token are renewed, so that the text can be sent again. */
export function sendFromConsole(connection: ConnectionState, typed: string, text: string): void {
  dispatch('sendByHand', { connection: connection.id, text });
  if (GENERATED_ID.test(typed))
    setConsoleText(connection, renewProgressToken(typed, freshId).replace(GENERATED_ID, freshId));
}

export function editInConsole(connection: ConnectionState, raw: string): void {
  const message = tryParseJson(renewProgressToken(raw, freshId));
  const isRequest = isObject(message) && kindOf(message) === 'request';
  setConsoleText(connection, isRequest ? stringifyJson({ ...message, id: freshId() }, 2) : raw);
  goTo({ panel: 'console', item: undefined, form: undefined });
}
