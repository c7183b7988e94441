import { InputError } from '@/lib/errors';
import { english } from '@/lib/i18n/text';
import { parseJson } from '@/lib/json/text';
import { objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import { isVisibleTo } from '@/lib/protocol/apps';
import { INTERNAL_ERROR, INVALID_PARAMS, METHOD_NOT_FOUND } from '@/lib/protocol/error-codes';
import { quoted } from '@/lib/text/plain';
import type { Connection } from '@/proxy/connection/connection';
import { Driver } from '@/proxy/driver/driver';
import { Failure } from '@/proxy/driver/failure';
import { VIEW_SUBJECT } from './open-view';

const FORWARDED = [
  'tools/call',
  'resources/read',
  'resources/list',
  'resources/templates/list',
  'prompts/list',
];

/**
 * Sends a view's request to the view's own server, and resolves with `result` or `error`. The request
 * is taken from the trace, so nothing reaches the server that History does not show.
 */
export async function forwardRequest(
  connection: Connection,
  view: number,
  id: string,
): Promise<JsonObject> {
  const { trace, catalog } = connection;
  const row = trace.history.viewRows.pendingRequest(view, id);
  const event = row === undefined ? undefined : trace.event(trace.history.rows.field(row, 'event'));
  if (event?.kind !== 'view-message')
    return refusal(INTERNAL_ERROR, english`The view has been closed.`);
  const request = parseJson(event.raw);
  const [method = '', params] = [stringAt(request, 'method'), objectAt(request, 'params')];
  if (!FORWARDED.includes(method)) return refusal(METHOD_NOT_FOUND, english`Method not found`);

  const driver = new Driver(connection);
  try {
    if (method === 'tools/call') {
      await driver.prepareFor(method, params);
      const name = stringAt(params, 'name') ?? '';
      const tool = catalog.tool(name);
      if (!tool) return refusal(INVALID_PARAMS, english`The server lists no tool ${quoted(name)}.`);
      if (!isVisibleTo('app', tool))
        return refusal(
          INVALID_PARAMS,
          english`A view may not call ${quoted(name)}, because its _meta.ui.visibility lacks "app".`,
        );
    }
    const ending = await driver.call(method, params, { subject: VIEW_SUBJECT, parent: event.seq });
    return await driver.answerOf(method, ending);
  } catch (error) {
    if (error instanceof Failure) return refusal(INTERNAL_ERROR, error.diagnosis.cause);
    if (error instanceof InputError) return refusal(INTERNAL_ERROR, error.message);
    throw error;
  }
}

function refusal(code: number, message: string): JsonObject {
  return { error: { code, message } };
}
