import { toPointer } from '@/lib/json/pointer';
import { at } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { isModern } from '@/lib/protocol/versions';
import { keywordFaults } from '@/lib/schema/well-formed';

const FIXES: Partial<Record<string, string>> = {
  required: 'List the required keys in the object that holds them: "required": ["city"].',
  items: 'In JSON Schema 2020-12, which is the default, a tuple is "prefixItems".',
  type: 'Use the names of JSON Schema, not those of a programming language.',
};
const AN_OBJECT = 'Wrap it: {"type": "object", "properties": {…}}.';

const BESIDE_REFERENCE =
  'Write "type": "object" beside the $ref. pydantic leaves it out for a model that refers to itself: use a model that holds that one in a field.';

export const invalidSchema: Rule = {
  id: 'invalid-schema',
  severity: 'error',
  message: "A tool's schema is not valid",
  fix: 'Correct the keyword, or generate the schema with zod or pydantic.',
  sources: [specification('basic/index#json-schema-usage')],
  watch: (report, run) => ({
    tool({ definition, input, output }) {
      for (const key of isModern(run.version) ? ['inputSchema'] : ['inputSchema', 'outputSchema']) {
        const isMissing =
          definition[key] === undefined || (key === 'inputSchema' && definition[key] === null);
        if (!isMissing && at(definition, key, 'type') !== 'object')
          report(`/${key} must have "type": "object".`, {
            path: [key],
            fix: at(definition, key, '$ref') ? BESIDE_REFERENCE : AN_OBJECT,
          });
      }
      for (const parts of [input, output])
        for (const { schema, path: base } of parts)
          for (const { path, keyword, message } of keywordFaults(schema, parts[0]?.schema))
            report(`${toPointer([...base, ...path])} ${message}.`, {
              path: [...base, ...path],
              fix: FIXES[keyword],
            });
    },
  }),
};
