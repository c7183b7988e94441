import * as z from 'zod';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { at, isObject, jsonEqual, type Json, type JsonObject } from '@/lib/json/value';
import { serverOptionsSchema, type ServerSpec, type Target } from './spec';
import { parseTarget, targetWords } from './target';

const entrySchema = serverOptionsSchema.omit({ transport: true }).extend({
  type: serverOptionsSchema.shape.transport,
  command: z.string().min(1).optional(),
  url: z.string().optional(),
  /** In place of `command`: a server file, whose runtime is detected again at each start. */
  file: z.string().optional(),
  demo: z.literal(true).optional(),
  args: z.array(z.string()).default([]),
});

/** A spec as an entry of `mcpServers`. */
export function entryFromSpec({ target, transport, ...options }: ServerSpec): JsonObject {
  const [first, ...args] = targetWords(target);
  const location = {
    demo: { demo: true },
    url: { url: first },
    file: { file: first, args },
    command: { command: first, args },
  }[target.kind];
  const entry = { type: transport, ...location, ...options, origin: undefined };
  return JSON.parse(JSON.stringify(entry)) as JsonObject;
}

/** The parts of an entry that we do not read, such as a note that was added by hand. */
export function unknownPartsOf(entry: Json | undefined): JsonObject {
  const parts = isObject(entry) ? Object.entries(entry) : [];
  return Object.fromEntries(parts.filter(([key]) => !Object.hasOwn(entrySchema.shape, key)));
}

/** The keys in which the entries of two specs differ, such as `env`. */
export function differingKeys(a: ServerSpec, b: ServerSpec): string[] {
  const [first, second] = [entryFromSpec(a), entryFromSpec(b)];
  return Object.keys({ ...first, ...second }).filter(
    (key) => !jsonEqual(settingIn(first, key), settingIn(second, key)),
  );
}

/** A setting that is spelled out with its default, such as `"env": {}`, counts as absent. */
function settingIn(entry: JsonObject, key: string): Json | undefined {
  const value = at(entry, key);
  const isEmpty = (Array.isArray(value) || isObject(value)) && Object.keys(value).length === 0;
  return isEmpty || (key === 'protocol' && value === 'auto') ? undefined : value;
}

export function specFromEntry(entry: Json): ServerSpec {
  const parsed = entrySchema.safeParse(entry);
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path, message }) =>
      path.length > 0 ? `${path.join('.')}: ${message}.` : msg`The entry: ${message}.`,
    );
    throw new InputError(faults.join(' '));
  }
  const { type, command, url, file, demo, args, ...options } = parsed.data;
  const address = url ?? file;
  let target: Target;
  if (demo) target = { kind: 'demo' };
  else if (command !== undefined) target = { kind: 'command', command, args };
  else if (address !== undefined) target = parseTarget(address, args);
  else throw new InputError(msg`The entry has no "command", "file" or "url".`);
  return { target, ...(type && { transport: type }), ...options };
}
