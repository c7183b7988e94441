import { HOST_SOURCES, HOSTS_AS_RUN } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';
import { faultInToolName } from '@/lib/protocol/tool-names';

const { claudeDesktopNames, openAiNames, cursorNames } = HOST_SOURCES;

const FOR_OVER_64 =
  'Shorten it, to 60 characters together with the name of the server. Cline, Qwen Code and Gemini CLI cut a longer name, and opencode and Codex pass it on whole.';

export const hostNameLength: Rule = {
  id: 'host-name-length',
  severity: 'warning',
  message: "This tool's name is too long for a host",
  fix: 'Shorten it, and leave the rest to its title and description.',
  sources: [claudeDesktopNames, openAiNames, cursorNames, ...HOSTS_AS_RUN],
  watch: (report, run) => ({
    tool({ name }) {
      // The rule tool-name reports a name that the specification itself advises against.
      if (faultInToolName(name)) return;
      const withServer = name.length + (run.serverName?.length ?? 0);
      const path = ['name'];
      if (name.length > 64) {
        report(`It has ${name.length} characters. Claude Desktop and OpenAI take 64.`, {
          path,
          fix: FOR_OVER_64,
        });
      } else if (withServer > 60) {
        report(
          `With the server's name it has ${withServer} characters. Over 60, Cursor may leave it out.`,
          { path },
        );
      }
    },
  }),
};
