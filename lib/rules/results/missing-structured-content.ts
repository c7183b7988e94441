import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';

export const missingStructuredContent: Rule = {
  id: 'missing-structured-content',
  severity: 'error',
  message: msg`The result has no structuredContent`,
  fix: msg`Return structuredContent, or remove the outputSchema. Clients that validate results reject this call.`,
  sources: [specification('server/tools#output-schema')],
  watch: (report) => ({
    toolResult({ faults }) {
      if (faults === 'missing')
        report(msg`The tool has an outputSchema, so structuredContent is required.`);
    },
  }),
};
