import { toPointer } from '@/lib/json/pointer';
import type { Rule } from '@/lib/problems/rule';
import { defaultFaults } from '@/lib/schema/default-faults';

const NULL_DEFAULT =
  'Allow null, or leave the default out. In Python, write "name: str | None = None", not "name: str = None".';

export const invalidDefault: Rule = {
  id: 'invalid-default',
  severity: 'warning',
  message: 'A default breaks its own schema',
  fix: 'Change the default or the schema. A model that sends the default is refused.',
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
              fix: part.schema.default === null ? NULL_DEFAULT : undefined,
            });
          }
        } catch {
          // A schema that takes for ever must not do so once for each tool.
          hasGivenUp = true;
        }
      },
    };
  },
};
