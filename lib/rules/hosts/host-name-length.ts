import { HOST_SOURCES } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';

const { claudeDesktopNames, openAiNames, anthropicNames, geminiNames, cursorNames } = HOST_SOURCES;

export const hostNameLength: Rule = {
  id: 'host-name-length',
  severity: 'warning',
  message: "This tool's name is too long for a host",
  fix: 'Shorten it, and leave the rest to its title and description.',
  sources: [claudeDesktopNames, openAiNames, anthropicNames, geminiNames, cursorNames],
  watch: (report, run) => ({
    tool({ name: { length } }) {
      const withServer = length + (run.serverName?.length ?? 0);
      const path = ['name'];
      if (length > 64) {
        const more = length > 128 ? ', and the Anthropic and Gemini APIs 128' : '';
        report(`It has ${length} characters. Claude Desktop and OpenAI take 64${more}.`, { path });
      } else if (withServer > 60) {
        report(
          `With the server's name it has ${withServer} characters. Over 60, Cursor may leave it out.`,
          { path },
        );
      }
    },
  }),
};
