import * as z from 'zod';
import { InputError } from '@/lib/errors';
import type { Json } from '@/lib/json/value';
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
export function entryFromSpec({ target, transport, ...options }: ServerSpec): Json {
  const [first, ...args] = targetWords(target);
  const location = {
    demo: { demo: true },
    url: { url: first },
    file: { file: first, args },
    command: { command: first, args },
  }[target.kind];
  const entry = { type: transport, ...location, ...options, origin: undefined };
  return JSON.parse(JSON.stringify(entry)) as Json;
}

export function specFromEntry(entry: Json): ServerSpec {
  const parsed = entrySchema.safeParse(entry);
  if (!parsed.success) {
    const faults = parsed.error.issues.map(
      ({ path, message }) => `${path.join('.') || 'The entry'}: ${message}.`,
    );
    throw new InputError(faults.join(' '));
  }
  const { type, command, url, file, demo, args, ...options } = parsed.data;
  const address = url ?? file;
  let target: Target;
  if (demo) target = { kind: 'demo' };
  else if (command !== undefined) target = { kind: 'command', command, args };
  else if (address !== undefined) target = parseTarget(address, args);
  else throw new InputError('The entry has no "command", "file" or "url".');
  return { target, ...(type && { transport: type }), ...options };
}
