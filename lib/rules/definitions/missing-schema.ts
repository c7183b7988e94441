import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';

export const missingSchema: Rule = {
  id: 'missing-schema',
  severity: 'error',
  message: msg`A tool has no inputSchema`,
  fix: msg`Add an inputSchema. For a tool with no arguments, use {"type": "object"}. Hosts may drop the whole list if one tool has none.`,
  sources: [specification('server/tools#tool')],
  watch: (report) => ({
    tool({ definition }) {
      if ((definition.inputSchema ?? null) !== null) return;
      const misnamed = ['input_schema', 'parameters', 'schema'].find((key) => key in definition);
      if (misnamed)
        report(msg`The tool has "${misnamed}" instead.`, {
          path: [misnamed],
          fix: msg`Rename the key to inputSchema.`,
        });
      else report(msg`inputSchema is required, even for a tool that takes no arguments.`);
    },
  }),
};
