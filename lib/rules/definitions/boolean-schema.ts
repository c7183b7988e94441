import { msg } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import { objectAt } from '@/lib/json/value';
import { CLIENTS, clientsRefuse, TYPESCRIPT_SDK } from '@/lib/problems/clients';
import type { Rule } from '@/lib/problems/rule';
import { isModern } from '@/lib/protocol/versions';

const REFUSAL = clientsRefuse([CLIENTS.typescript1], 'list');

export const booleanSchema: Rule = {
  id: 'boolean-schema',
  severity: 'warning',
  message: msg`A property's schema is true or false, not an object`,
  fix: msg`Write {} instead of true. In Go, add a tag to the field of type any: jsonschema:"What it holds".`,
  sources: [TYPESCRIPT_SDK],
  watch: (report, run) => ({
    tool({ definition }) {
      if (isModern(run.version)) return;
      for (const key of ['inputSchema', 'outputSchema'])
        for (const [name, schema] of Object.entries(
          objectAt(definition, key, 'properties') ?? {},
        )) {
          if (typeof schema !== 'boolean') continue;
          const path = [key, 'properties', name];
          const pointer = toPointer(path);
          const fault = schema ? msg`${pointer} is true.` : msg`${pointer} is false.`;
          report(`${fault} ${REFUSAL}`, {
            path,
            fix: schema
              ? undefined
              : msg`Remove the property, or write {"not": {}} instead of false.`,
          });
        }
    },
  }),
};
