import { isObject, type Json, type JsonObject } from '@/lib/json/value';

const STEPS = 10;

/** What a host recovers of a tool's arguments while a model is still writing them, shortest first. */
export function partialInputs(input: JsonObject): JsonObject[] {
  const total = lengthOf(input);
  const rooms = Array.from({ length: STEPS }, (_, step) => Math.floor((total * step) / STEPS));
  return [...new Set(rooms)].map((room) => Object.fromEntries(startOfEntries(input, room)));
}

/** Counts one for each value, and one for each character of a string. */
function lengthOf(value: Json = null): number {
  if (typeof value === 'string') return 1 + Array.from(value).length;
  const members = Array.isArray(value) ? value : isObject(value) ? Object.values(value) : [];
  return members.reduce((sum: number, member) => sum + lengthOf(member), 1);
}

function startOf(value: Json, room: number): Json {
  if (typeof value === 'string') return Array.from(value).slice(0, room).join('');
  if (Array.isArray(value)) return startOfEntries(value, room).map(([, member]) => member);
  return isObject(value) ? Object.fromEntries(startOfEntries(value, room)) : value;
}

function startOfEntries(container: JsonObject | Json[], room: number): [string, Json][] {
  const entries: [string, Json][] = [];
  for (const [key, member = null] of Object.entries(container)) {
    if (room <= 0) break;
    entries.push([key, startOf(member, room - 1)]);
    room -= lengthOf(member);
  }
  return entries;
}
