import { stringifyJson } from '@/lib/json/text';
import { at, isObject, type Json } from '@/lib/json/value';
import { excerpt } from '@/lib/text/plain';

const PREVIEW_LENGTH = 80;

/** The start of a request's arguments, such as `city: "上海", days: 3`. */
export function argumentPreview(params: Json | undefined): string {
  const args = at(params, 'arguments');
  if (args === undefined) return '';
  const text = isObject(args) ? membersOf(args, PREVIEW_LENGTH) : startOf(args, PREVIEW_LENGTH);
  return excerpt(text, PREVIEW_LENGTH);
}

/** Stops soon after `room` characters, so that a huge argument costs no more than a small one. */
function startOf(value: Json, room: number): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, Math.max(0, room)));
  if (Array.isArray(value)) return `[${joined(value, room - 1, startOf)}]`;
  return isObject(value) ? `{${membersOf(value, room - 1)}}` : stringifyJson(value);
}

function membersOf(object: Record<string, Json | undefined>, room: number): string {
  return joined(
    Object.keys(object),
    room,
    (key, left) => `${key.slice(0, left)}: ${startOf(object[key] ?? null, left - key.length)}`,
  );
}

function joined<Item>(
  items: Item[],
  room: number,
  show: (item: Item, room: number) => string,
): string {
  let text = '';
  for (const item of items) {
    if (text.length > room) break;
    text += `${text && ', '}${show(item, room - text.length)}`;
  }
  return text;
}
