import { msg } from '@/lib/i18n/text';
import { arrayAt, at, stringAt } from '@/lib/json/value';
import { reportedSource, type Rule } from '@/lib/problems/rule';
import { someNames } from '@/lib/problems/some-names';
import { dialectOf } from '@/lib/schema/dialects';

const OLDER_DIALECTS = ['2019-09', 'draft-07', 'draft-06'];
const IN_JAVASCRIPT = msg`Remove "$schema" from each outputSchema. McpServer in @modelcontextprotocol/sdk 1.x always adds it, so upgrade to @modelcontextprotocol/server 2.x, which writes 2020-12.`;

export const olderOutputDialect: Rule = {
  id: 'older-output-dialect',
  severity: 'hint',
  message: msg`Some hosts are reported to refuse an outputSchema that is not JSON Schema 2020-12`,
  fix: msg`Remove "$schema" from each outputSchema, and write JSON Schema 2020-12.`,
  sources: [
    reportedSource('Claude Code', 'https://github.com/anthropics/claude-code/issues/90549'),
  ],
  watch: (report, run) => ({
    // One generator writes all of a server's schemas, so this is one problem for the whole list.
    page({ kind, result }) {
      if (kind !== 'tools') return;
      const tools = arrayAt(result, 'tools') ?? [];
      const dialects = tools.map((tool) => dialectOf(at(tool, 'outputSchema')));
      for (const dialect of OLDER_DIALECTS.filter((older) => dialects.includes(older))) {
        const names = tools
          .filter((_, index) => dialects[index] === dialect)
          .map((tool) => stringAt(tool, 'name') ?? '');
        report(msg`The dialect is ${dialect} in ${someNames(names)}.`, {
          path: ['tools', dialects.indexOf(dialect), 'outputSchema', '$schema'],
          fix: run.language === 'javascript' ? IN_JAVASCRIPT : undefined,
        });
      }
    },
  }),
};
