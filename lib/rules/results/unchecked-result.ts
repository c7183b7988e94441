import { specification, type Rule } from '@/lib/problems/rule';

export const uncheckedResult: Rule = {
  id: 'unchecked-result',
  severity: 'hint',
  message: 'The result could not be checked against the outputSchema',
  fix: 'Look for a broken $ref, or a pattern that backtracks without end. Such a pattern would stall a host too.',
  sources: [specification('server/tools#output-schema')],
  watch: (report) => ({
    toolResult({ faults }) {
      if (faults === 'unchecked') report('The schema is broken, or checking took too long.');
    },
  }),
};
