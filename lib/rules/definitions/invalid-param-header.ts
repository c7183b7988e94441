import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { paramHeaderFault } from '@/lib/protocol/param-headers';
import { isModern } from '@/lib/protocol/versions';

export const invalidParamHeader: Rule = {
  id: 'invalid-param-header',
  severity: 'error',
  message: msg`A tool has an invalid x-mcp-header`,
  fix: msg`Put x-mcp-header only on string, integer and boolean properties, and give each a different header name.`,
  sources: [specification('server/tools#x-mcp-header', '2026-07-28')],
  watch: (report, run) => ({
    tool({ definition }) {
      const fault = isModern(run.version) && paramHeaderFault(definition.inputSchema);
      if (fault) report(fault, { path: ['inputSchema'] });
    },
  }),
};
