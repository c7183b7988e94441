import { messageOf } from '@/lib/errors';
import { parseJson, stringifyJson } from '@/lib/json/text';
import { exampleFor } from '@/lib/schema/example';
import type { Fault } from '@/lib/schema/fault';
import { createValidator } from '@/lib/schema/validate';

const MAX_FAULTS = 200;

/** Asks to validate `value`, or for an example if there is no `value`. Both are JSON text. */
export interface SchemaJob {
  schema: string;
  value?: string;
}

export interface SchemaAnswer {
  faults?: Fault[];
  example?: string;
  /** Why the schema could not be used. */
  failure?: string;
}

function perform({ schema, value }: SchemaJob): SchemaAnswer {
  try {
    if (value === undefined) return { example: stringifyJson(exampleFor(parseJson(schema)), 2) };
    return { faults: createValidator(parseJson(schema))(parseJson(value)).slice(0, MAX_FAULTS) };
  } catch (error) {
    // The rest of the library's message lists every schema URI that it knows, so it is cut off.
    return { failure: messageOf(error).replace(/ Absolute URI.*|\n.*/s, '') };
  }
}

addEventListener('message', ({ data }: MessageEvent<SchemaJob>) => {
  postMessage('started');
  postMessage(perform(data));
});
