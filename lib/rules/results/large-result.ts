import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import { estimateTokens } from '@/lib/model/tokens';
import { HOST_SOURCES } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';
import { blocksIn } from '@/lib/protocol/content';
import { formatInteger } from '@/lib/text/units';

const MAX_TOKENS = 10_000;

export const largeResult: Rule = {
  id: 'large-result',
  severity: 'warning',
  message: msg`A result is too large for hosts`,
  fix: msg`Return a page at a time, or a summary with a resource_link to the rest.`,
  sources: [HOST_SOURCES.claudeCode],
  watch: (report) => ({
    toolResult({ result }) {
      const text = blocksIn(result)
        .map(({ block }) => stringAt(block, 'text') ?? stringAt(block, 'resource', 'text') ?? '')
        .join('');
      const tokens = text.length > MAX_TOKENS / 2 ? estimateTokens(text) : 0;
      if (tokens > MAX_TOKENS)
        report(
          msg`The text has an estimated ${formatInteger(Math.ceil(tokens / 1000) * 1000)} tokens. Claude Code warns above 10,000.`,
        );
    },
  }),
};
