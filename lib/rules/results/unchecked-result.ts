import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';

export const uncheckedResult: Rule = {
  id: 'unchecked-result',
  severity: 'hint',
  message: msg`The result could not be checked against the outputSchema`,
  fix: msg`Look for a broken $ref, or a pattern that backtracks without end. Such a pattern would stall a host too.`,
  sources: [specification('server/tools#output-schema')],
  watch: (report) => ({
    toolResult({ faults }) {
      if (faults === 'unchecked') report(msg`The schema is broken, or checking took too long.`);
    },
  }),
};
