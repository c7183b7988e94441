// Malformed input, made from real samples. Random text would be refused at its first character.
import fc from 'fast-check';
import { InputError } from '@/lib/errors';

// prettier-ignore
const TOKENS = [...'"\'`\\{}[]<>(),:;=&?#%$*/-.@| \t\r\n\0', '', '\r\n', '\n\n', '\\"', '\\u', '%E4', '\ufeff', '\ud83d', '😀', '饿', '：', '“', '\x1b[31m', '-1', '1e999', 'null', '__proto__', 'constructor'];
// prettier-ignore
const VALUES = [null, true, 0, -1, 1.5, 1e21, '', 'constructor', '__proto__', '\ud83d', [], [null], [[]], {}, { toString: null }];

/** An edit's kind, and three numbers from which it takes its places. */
const edits = fc.array(fc.noBias(fc.tuple(fc.nat(), fc.nat(), fc.nat(), fc.nat())), {
  minLength: 1,
  maxLength: 4,
});
type Edit = [kind: number, ...places: number[]];

const pick = <Item>(items: readonly Item[], place: number) => items[place % items.length];

/** One of the samples, with parts of it cut, repeated, replaced, or taken from another sample. */
export const mutated = (...samples: string[]) =>
  fc
    .tuple(fc.constantFrom(...samples), edits)
    .map(([sample, all]) => all.reduce((text, edit) => editText(text, edit, samples), sample));

/** The same, but mostly still JSON: values change their type, move or go missing, also inside strings. */
export const mutatedJson = (...samples: string[]) =>
  fc
    .tuple(fc.constantFrom(...samples), edits)
    .map(([sample, all]) => all.reduce((text, edit) => editJson(text, edit), sample));

/** All the lines in their order, with a few of them mutated, repeated or left out. */
export const mutatedLines = (lines: string[]) =>
  edits.map((all) =>
    all.reduce((edited, [kind, place, ...rest]) => {
      const index = place % edited.length;
      if (kind % 8 === 0 && edited.length > 1) return edited.toSpliced(index, 1);
      if (kind % 8 === 1) return edited.toSpliced(index, 0, pick(lines, rest[0]));
      return edited.with(index, editJson(edited[index], [kind >> 3, ...rest, place]));
    }, lines),
  );

function editText(text: string, [kind, place, size, other]: Edit, samples = [text]) {
  const start = place % (text.length + 1);
  const [before, part] = [text.slice(0, start), text.slice(start, start + (size % 24))];
  const after = text.slice(start + part.length);
  const [token, donor] = [pick(TOKENS, other), pick(samples, other)];
  const taken = donor.slice(size % (donor.length + 1)).slice(0, 40);
  return pick(
    [
      before,
      before + after,
      before + part + part + after,
      before + token + after,
      before + token + part + after,
      before + token + text.slice(start + 1),
      before + taken + part + after,
    ],
    kind,
  );
}

/** The JSON may have a text around it, as an event's data has. */
function editJson(text: string, edit: Edit): string {
  const [kind, place, size, other] = edit;
  const [start, end] = [text.indexOf('{'), text.lastIndexOf('}') + 1];
  const root = kind % 10 === 0 ? undefined : parsed(text.slice(start, end));
  const members = membersOf(root);
  if (members.length === 0) return editText(text, edit);
  const [holder, key] = pick(members, place);
  const [donor, donorKey] = pick(members, other);
  if (typeof holder[key] === 'string' && (size % 2 === 0 || holder[key].startsWith('{')))
    holder[key] = editJson(holder[key], [kind >> 4, place >> 4, size >> 4, other >> 4]);
  else if (size % 5 === 0) holder[key] = structuredClone(donor[donorKey]);
  else holder[key] = size % 5 === 1 ? undefined : pick(VALUES, other);
  return text.slice(0, start) + JSON.stringify(root) + text.slice(end);
}

function parsed(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function membersOf(value): [holder: object, key: string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...membersOf(value[key])]);
}

/** What a parser returns, or undefined if it refuses in words. Any other error fails the test. */
export function unlessRefused<Read>(read: () => Read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
