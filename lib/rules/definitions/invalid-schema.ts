import { msg } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import { isObject, stringAt, typeOf } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { isModern } from '@/lib/protocol/versions';
import { withArticle } from '@/lib/schema/fault';
import { referenceName } from '@/lib/schema/references';
import { keywordFaults } from '@/lib/schema/well-formed';

const FIXES: Partial<Record<string, string>> = {
  required: msg`List each required key once, in the schema of the object that has those keys: "required": ["city"].`,
  items: msg`In JSON Schema 2020-12, which is the default, write a tuple with "prefixItems".`,
  type: msg`Use the type names of JSON Schema, not those of a programming language.`,
};
const AN_OBJECT = msg`Wrap the schema in an object: {"type": "object", "properties": {…}}.`;

const BESIDE_REFERENCE = msg`Write "type": "object" beside the $ref.`;

export const invalidSchema: Rule = {
  id: 'invalid-schema',
  severity: 'error',
  message: msg`A tool's schema is not valid`,
  fix: msg`Correct the keyword, or generate the schema with zod or pydantic.`,
  sources: [specification('basic/index#json-schema-usage')],
  watch: (report, run) => ({
    tool({ definition, input, output }) {
      for (const key of ['inputSchema', 'outputSchema']) {
        const [root, isOutput] = [definition[key], key === 'outputSchema'];
        // Another rule reports a missing inputSchema.
        if (root === undefined || (root === null && !isOutput)) continue;
        const path = [key];
        if (root === null)
          report(msg`/${key} is null.`, { path, fix: msg`Omit the key instead of sending null.` });
        else if (!isObject(root))
          report(msg`/${key} must be an object, but is ${withArticle(typeOf(root))}.`, {
            path,
            fix:
              typeof root === 'string'
                ? msg`Send the schema itself, not its JSON text.`
                : AN_OBJECT,
          });
        else if (root.type !== 'object' && !(isOutput && isModern(run.version)))
          report(msg`/${key} must have "type": "object".`, {
            path,
            fix: fixForRoot(stringAt(root, '$ref'), isOutput && run.isPython),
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

function fixForRoot(reference: string | undefined, isPythonOutput: boolean): string {
  if (reference === undefined) return AN_OBJECT;
  const model = referenceName(reference);
  if (!isPythonOutput || !model) return BESIDE_REFERENCE;
  return msg`pydantic writes no "type" for ${model}, because that model refers to itself. Add "class ${model}Result(BaseModel): value: ${model}", make that the return type, and return ${model}Result(value=…).`;
}
