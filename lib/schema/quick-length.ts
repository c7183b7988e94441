import { stringifyJson } from '@/lib/json/text';
import { stringAt, type Json } from '@/lib/json/value';
import { resolveReference } from './references';
import { subschemasOf, type Subschema } from './subschemas';

const MAX_LENGTH = 10_000;
/** Each part of a schema may meet each part of a value, so the work is their lengths multiplied. */
const MAX_WORK = 10_000_000;
/** Past this length, with its references written out, a schema is taken to be recursive. */
const MAX_SCHEMA_LENGTH = 50_000;

/** These keywords run a regular expression, or can evaluate one schema many times. */
const COSTLY = [
  'pattern',
  'patternProperties',
  'dependentSchemas',
  'dependencies',
  'unevaluatedProperties',
  '$dynamicRef',
  '$recursiveRef',
];
/** The validators' expressions for these formats cannot backtrack far. */
const QUICK_FORMATS: Json[] = ['date', 'time', 'date-time', 'uuid'];
const DEFINITION = /^#\/(?:\$defs|definitions)\/[\w.-]+$/;
/** An id changes what a reference means. */
const ID = /"\$?id":"/;

/**
 * The length of JSON up to which validating against this schema is sure to be quick, or 0. Such a
 * value needs no time limit, which starts a thread and so costs more than most checks do.
 */
export function quickLengthFor(root: Json): number {
  const hasId = ID.test(stringifyJson(root));
  const pending = [root];
  let length = 0;
  for (const schema of pending) {
    length += stringifyJson(schema).length;
    if (length > MAX_SCHEMA_LENGTH) return 0;
    for (const part of subschemasOf(schema, [])) {
      if (isCostly(part)) return 0;
      if (!('$ref' in part.schema)) continue;
      const reference = stringAt(part.schema, '$ref') ?? '';
      const target = DEFINITION.test(reference) ? resolveReference(root, reference) : undefined;
      if (target === undefined || hasId) return 0;
      pending.push(target);
    }
  }
  return Math.min(MAX_LENGTH, Math.floor(MAX_WORK / length));
}

function isCostly({ schema }: Subschema): boolean {
  const { format } = schema;
  if (format !== undefined && !QUICK_FORMATS.includes(format)) return true;
  return COSTLY.some((keyword) => keyword in schema);
}
