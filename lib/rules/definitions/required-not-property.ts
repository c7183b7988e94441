import { msg } from '@/lib/i18n/text';
import { arrayAt, objectAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { nearMatch } from '@/lib/text/near-match';
import { quoted } from '@/lib/text/plain';

/** With any of these keywords, a key may be defined outside `properties`. */
const COMPOSITION = [
  'allOf',
  'anyOf',
  'oneOf',
  'if',
  'then',
  'else',
  'not',
  'dependentSchemas',
  'dependencies',
];
const OTHER_SOURCES = [...COMPOSITION, '$ref', 'patternProperties'];

export const requiredNotProperty: Rule = {
  id: 'required-not-property',
  severity: 'warning',
  message: msg`A required key is not among the properties`,
  fix: msg`Add the key to "properties", or remove it from "required". A model cannot tell what to send for it.`,
  sources: [specification('server/tools#tool')],
  watch: (report) => ({
    tool({ input, output }) {
      for (const { schema, path, holder = '' } of [...input, ...output]) {
        const required = arrayAt(schema, 'required');
        if (!required || COMPOSITION.includes(holder)) continue;
        if (OTHER_SOURCES.some((key) => key in schema) || objectAt(schema, 'additionalProperties'))
          continue;
        // Deeper in such a keyword, a bare `required` adds to an object that is described outside it.
        const isComposed = path.some((step) => COMPOSITION.includes(String(step)));
        if (isComposed && schema.properties === undefined) continue;
        const properties = objectAt(schema, 'properties') ?? {};
        const index = required.findIndex(
          (key) => typeof key === 'string' && !Object.hasOwn(properties, key),
        );
        const key = required[index];
        if (typeof key !== 'string') continue;
        const meant = nearMatch(key.slice(0, 100), Object.keys(properties));
        report(
          meant
            ? msg`${quoted(key)} is required, but the property is ${quoted(meant)}.`
            : msg`${quoted(key)} is required.`,
          { path: [...path, 'required', index] },
        );
      }
    },
  }),
};
