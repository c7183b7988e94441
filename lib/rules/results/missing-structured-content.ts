import { specification, type Rule } from '@/lib/problems/rule';

export const missingStructuredContent: Rule = {
  id: 'missing-structured-content',
  severity: 'error',
  message: 'The result has no structuredContent',
  fix: 'Return structuredContent, or remove the outputSchema. Clients that validate results reject this call.',
  sources: [specification('server/tools#output-schema')],
  watch: (report) => ({
    toolResult({ faults }) {
      if (faults === 'missing')
        report('The tool has an outputSchema, so structuredContent is required.');
    },
  }),
};
