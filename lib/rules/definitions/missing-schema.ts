import { specification, type Rule } from '@/lib/problems/rule';

export const missingSchema: Rule = {
  id: 'missing-schema',
  severity: 'error',
  message: 'A tool has no inputSchema',
  fix: 'Give it one. For no arguments, that is {"type": "object"}. Hosts may drop the whole list over it.',
  sources: [specification('server/tools#tool')],
  watch: (report) => ({
    tool({ definition }) {
      if ((definition.inputSchema ?? null) !== null) return;
      const misnamed = ['input_schema', 'parameters', 'schema'].find((key) => key in definition);
      if (misnamed)
        report(`It has "${misnamed}" in its place.`, {
          path: [misnamed],
          fix: 'Rename the key to inputSchema.',
        });
      else report('The key is required, even for a tool that takes no arguments.');
    },
  }),
};
