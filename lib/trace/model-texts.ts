import { at, isObject, type Json, type JsonPath } from '@/lib/json/value';
import { keyOf, partAt, type Part } from '@/lib/masking/message-parts';

// What an export needs to know of a model's API. It goes by the shape of a body, whichever API it is in.

const STRUCTURE =
  /^(?:type|object|role|name|model|status|format|mimeType|media_type|(?:\w+_)?id|(?:finish|stop)_reason|finishReason)$/;
/** A call's arguments may be an object. Only in a content block does `input` mean them. */
const ARGUMENTS =
  /\b(?:content(?:_block| \d+) input|arguments|functionCall args|functionResponse response) /;

/** The part of a request to a model, or of an event of its response, that a value belongs to. */
export function partInModelBody(path: JsonPath): Part {
  const [first, second] = path;
  if (first === 'tools') return partAt(['params', ...path]);
  if (first === 'response' && second === 'tools') return partInModelBody(path.slice(1));
  return STRUCTURE.test(keyOf(path)) && !ARGUMENTS.test(path.join(' ')) ? 'structure' : 'data';
}

/**
 * Names the text that a string of a stream's event continues, if it is a delta. Indexes on the way
 * to it tell parallel calls and blocks apart.
 */
export function streamAt(event: Json, path: JsonPath): string | undefined {
  if (path.includes('candidates') && path.at(-1) === 'text')
    return at(event, ...path.slice(0, -1), 'thought') ? 'thought' : 'text';
  if (!path.includes('delta')) return undefined;
  const name: Json[] = [];
  let value: Json | undefined = event;
  for (const step of path) {
    if (isObject(value)) {
      const indexes = Object.entries(value).filter(([key]) => key.endsWith('index'));
      name.push(...indexes.map(([, index]) => index), step);
      value = value[step];
    } else value = Array.isArray(value) ? value[Number(step)] : undefined;
  }
  return JSON.stringify(name);
}

/** Cuts a changed text where its original was cut. One piece gets all from the first change to the last. */
export function cutLike(pieces: readonly string[], changed: string): string[] {
  const original = pieces.join('');
  const shortest = Math.min(original.length, changed.length);
  let [same, sameAtEnd] = [0, 0];
  while (same < shortest && original[same] === changed[same]) same++;
  while (same + sameAtEnd < shortest && original.at(-1 - sameAtEnd) === changed.at(-1 - sameAtEnd))
    sameAtEnd++;
  let [read, written] = [0, 0];
  return pieces.map((piece, index) => {
    read += piece.length;
    const start = written;
    const isBefore = read <= same && index < pieces.length - 1;
    written = isBefore ? read : changed.length - Math.min(original.length - read, sameAtEnd);
    return changed.slice(start, written);
  });
}
