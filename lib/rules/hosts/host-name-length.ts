import { msg } from '@/lib/i18n/text';
import { HOST_SOURCES, HOSTS_AS_RUN } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';
import { faultInToolName } from '@/lib/protocol/tool-names';

const { claudeDesktopNames, openAiNames, cursorNames } = HOST_SOURCES;

const FOR_OVER_64 = msg`Shorten the name, so that it and the server's name have at most 60 characters together. Cline, Qwen Code and Gemini CLI truncate a longer name. Codex truncates it only near 128 characters, and opencode passes it on whole.`;

export const hostNameLength: Rule = {
  id: 'host-name-length',
  severity: 'warning',
  message: msg`This tool's name is too long for a host`,
  fix: msg`Shorten the name, and put the details in the tool's title and description.`,
  sources: [claudeDesktopNames, openAiNames, cursorNames, ...HOSTS_AS_RUN],
  watch: (report, run) => ({
    tool({ name }) {
      // The rule tool-name reports a name that the specification itself advises against.
      if (faultInToolName(name)) return;
      const withServer = name.length + (run.serverName?.length ?? 0);
      const path = ['name'];
      if (name.length > 64) {
        report(msg`The name has ${name.length} characters. Claude Desktop and OpenAI allow 64.`, {
          path,
          fix: FOR_OVER_64,
        });
      } else if (withServer > 60) {
        report(
          msg`With the server's name, the name has ${withServer} characters. Over 60, Cursor may omit the tool.`,
          { path },
        );
      }
    },
  }),
};
