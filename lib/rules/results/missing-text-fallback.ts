import { msg } from '@/lib/i18n/text';
import { arrayAt } from '@/lib/json/value';
import { HOST_SOURCES } from '@/lib/problems/host-sources';
import { specification, type Rule } from '@/lib/problems/rule';
import { hasStructuredData } from './structured-data';

export const missingTextFallback: Rule = {
  id: 'missing-text-fallback',
  severity: 'warning',
  message: msg`A structured result has no content`,
  fix: msg`Also return the JSON in a text block.`,
  sources: [specification('server/tools#structured-content'), HOST_SOURCES.geminiCli],
  watch: (report) => ({
    toolResult({ result }) {
      if (arrayAt(result.content)?.length === 0 && hasStructuredData(result))
        report(msg`Gemini CLI reads only content, and shows its model nothing.`, {
          path: ['content'],
        });
    },
  }),
};
