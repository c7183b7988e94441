// Generates sessions in which one field of one answer has been changed.
import fc from 'fast-check';
import { withPlainNumbers } from '@/lib/json/value';
import { garbageSchema, schemaWithValue } from '../schema-arbitraries';
import { ANY_VALUE, BY_KEY, CONTESTED, DIALECTS, EXTRA_KEYS, EXTRA_KEYWORDS } from './replacements';
import { outputSession, SESSIONS, type Session } from './sessions';

type Path = (string | number)[];

const isContainer = (value) => typeof value === 'object' && value !== null;

function placesIn(value, path: Path = []): { path: Path; value: unknown }[] {
  if (isContainer(value) && Object.isFrozen(value)) return [];
  const parts = isContainer(value) ? Object.entries(value) : [];
  return [{ path, value }, ...parts.flatMap(([key, part]) => placesIn(part, [...path, key]))];
}

function withValue(whole, [key, ...rest]: Path, value) {
  if (key === undefined) return value;
  const changed = withValue(whole[key], rest, value);
  if (!Array.isArray(whole)) return { ...whole, [key]: changed };
  return whole.with(Number(key), changed).filter((item) => item !== undefined);
}

function changed(session: Session, path: Path, value): Session {
  const change = `/${path.join('/')} = ${JSON.stringify(value)?.slice(0, 80)}`;
  return {
    ...session,
    name: `${session.name}: ${change}`,
    results: withValue(session.results, [session.subject, 0, ...path], value),
  };
}

/** The session of this name, with the value at a JSON Pointer into its subject. */
export function sessionWith(name: string, pointer: string, value: unknown): Session {
  return changed(
    SESSIONS.find((session) => session.name === name),
    pointer.split('/').slice(1),
    value,
  );
}

/** Each way to change one field of a session's subject, sorted into kinds. */
function changesOf(session: Session) {
  const places = placesIn(session.results[session.subject][0]);
  const change = (path: Path, value) => () => changed(session, path, value);
  const objects = places.filter(({ value }) => isContainer(value) && !Array.isArray(value));
  const isSchema = ({ path }) => path.some((key) => /putSchema$/.test(key));
  const adding = (holders, extras) =>
    holders.flatMap(({ path }) => extras.map(([key, value]) => change([...path, key], value)));
  return [
    places.slice(1).flatMap(({ path }) => ANY_VALUE.map((value) => change(path, value))),
    places.flatMap(({ path }) => (BY_KEY[path.at(-1)] ?? []).map((value) => change(path, value))),
    adding(
      objects.filter((place) => !isSchema(place)),
      EXTRA_KEYS,
    ),
    adding(objects.filter(isSchema), EXTRA_KEYWORDS),
  ];
}

function contestedOutputs() {
  return CONTESTED.flatMap(([schema, values]) =>
    values.flatMap((value) =>
      (['legacy', 'modern'] as const).flatMap((era) =>
        // A format means the same in each dialect.
        [undefined, ...('format' in schema ? [] : DIALECTS)].map(($schema) => () => ({
          ...outputSession(
            era,
            { $schema, type: 'object', properties: { value: schema } },
            { value },
          ),
          name: `${JSON.stringify(value)} for ${JSON.stringify({ $schema, ...schema })} (${era})`,
        })),
      ),
    ),
  );
}

/** A valid schema with a value for it, or a property whose schema is a jumble of keywords. */
const generatedOutput = fc
  .tuple(
    fc.constantFrom('legacy', 'modern'),
    fc.oneof(
      schemaWithValue,
      fc.tuple(
        garbageSchema.map((a) => ({ type: 'object', properties: { a } })),
        fc.constantFrom('a', 1, [1], { a: 1 }).map((a) => ({ a })),
      ),
    ),
  )
  .map(([era, pair]) => {
    const [schema, value] = withPlainNumbers(pair);
    const name = `${JSON.stringify(value)} for ${JSON.stringify(schema)} (${era})`;
    return { ...outputSession(era, schema, value), name };
  });

/**
 * Up to `count` different sessions of each kind: a field with any value, a field with a value made
 * for it, an added key, an added keyword, an output about which validators disagree, and a
 * generated output.
 */
export function mutatedSessions(count: number): Session[] {
  const changes = SESSIONS.map(changesOf);
  const kinds = changes[0].map((_, kind) => changes.flatMap((ofSession) => ofSession[kind]));
  const picked = [...kinds, contestedOutputs()].flatMap((all) => {
    const length = Math.min(count, all.length);
    const [chosen] = fc.sample(
      fc.shuffledSubarray(all, { minLength: length, maxLength: length }),
      1,
    );
    return chosen.map((make) => make());
  });
  return [...picked, ...fc.sample(generatedOutput, count)];
}
