import { messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { parseJson } from './text';
import { isObject, type JsonObject } from './value';

/** Reads a JSON object that a user has typed, or says why the text is none. */
export function readObjectText(text: string): { object?: JsonObject; fault?: string } {
  try {
    const value = parseJson(text);
    return isObject(value) ? { object: value } : { fault: msg`It must be a JSON object.` };
  } catch (error) {
    return { fault: msg`Not valid JSON: ${messageOf(error)}` };
  }
}
