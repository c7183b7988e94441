import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import { HOST_SOURCES } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';

export const hostToolCount: Rule = {
  id: 'host-tool-count',
  severity: 'warning',
  message: msg`The server has more tools than a host allows`,
  fix: msg`Merge tools that differ only in an argument, or split the server.`,
  sources: [HOST_SOURCES.windsurf, HOST_SOURCES.vsCode, HOST_SOURCES.openAiCount],
  watch: (report) => ({
    page({ kind, result, count }) {
      if (kind !== 'tools' || count <= 100 || stringAt(result, 'nextCursor') !== undefined) return;
      const limits =
        count > 128
          ? msg`Windsurf allows 100, and VS Code and OpenAI's Chat Completions 128.`
          : msg`Windsurf allows 100.`;
      report(msg`The server has ${count} tools. ${limits}`);
    },
  }),
};
