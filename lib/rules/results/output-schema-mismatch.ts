import { toPointer } from '@/lib/json/pointer';
import { specification, type Rule } from '@/lib/problems/rule';

export const outputSchemaMismatch: Rule = {
  id: 'output-schema-mismatch',
  severity: 'error',
  message: "The result does not match this tool's outputSchema",
  fix: 'Change what the server returns, or its schema. Clients that validate results reject this call.',
  sources: [specification('server/tools#output-schema')],
  watch: (report) => ({
    toolResult({ faults }) {
      if (!Array.isArray(faults)) return;
      for (const { path, message } of faults)
        report(`${toPointer(path) || 'structuredContent'} ${message}.`, {
          path: ['structuredContent', ...path],
        });
    },
  }),
};
