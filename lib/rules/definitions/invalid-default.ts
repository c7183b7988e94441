import { msg } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import { stringifyJson } from '@/lib/json/text';
import { isNumber, stringAt, typeOf, type Json } from '@/lib/json/value';
import type { Rule } from '@/lib/problems/rule';
import type { RunFacts } from '@/lib/problems/run-facts';
import { defaultFaults } from '@/lib/schema/default-faults';
import type { Subschema } from '@/lib/schema/subschemas';

const NULL_DEFAULT = msg`Allow null, or remove the default.`;
const PYTHON_TYPES = new Map([
  ['string', 'str'],
  ['integer', 'int'],
  ['number', 'float'],
  ['boolean', 'bool'],
  ['array', 'list'],
  ['object', 'dict'],
]);

export const invalidDefault: Rule = {
  id: 'invalid-default',
  severity: 'warning',
  message: msg`A default value does not match its own schema`,
  fix: msg`Change the default or the schema. If a model sends the default, the call is refused.`,
  sources: [
    {
      title: 'JSON Schema',
      url: 'https://json-schema.org/draft/2020-12/json-schema-validation#name-default',
    },
  ],
  watch(report, run) {
    let hasGivenUp = false;
    return {
      tool({ input }) {
        if (hasGivenUp) return;
        try {
          for (const { part, fault } of defaultFaults(input, run.timeLimited)) {
            const path = [...part.path, 'default', ...fault.path];
            report(`${toPointer(path)} ${fault.message}.`, {
              path,
              fix: fixFor(part, run),
            });
          }
        } catch {
          // Stop checking, or a slow schema would use up the time limit again for each tool.
          hasGivenUp = true;
        }
      },
    };
  },
};

function fixFor({ schema, path, holder }: Subschema, run: Readonly<RunFacts>): string | undefined {
  const { default: value = null } = schema;
  if (!run.isPython || holder !== 'properties') return value === null ? NULL_DEFAULT : undefined;
  const name = String(path.at(-1));
  const listed = PYTHON_TYPES.get(stringAt(schema, 'type') ?? '');
  if (value === null)
    return msg`Add "| None" to the type hint, as in "${name}: ${listed ?? 'str'} | None = None".`;
  if (listed !== 'str' || typeof value === 'string') return undefined;
  return msg`Give the parameter a type hint: "${name}: ${pythonTypeOf(value)}". The mcp package lists a parameter with no type hint as a string.`;
}

function pythonTypeOf(value: Json): string {
  const isInteger = isNumber(value) && /^-?\d+$/.test(stringifyJson(value));
  return PYTHON_TYPES.get(isInteger ? 'integer' : typeOf(value)) ?? 'str';
}
