import { HOST_SOURCES, HOSTS_AS_RUN } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';
import { faultInToolName } from '@/lib/protocol/tool-names';

const { claudeDesktopNames, anthropicNames, openAiNames, geminiNames } = HOST_SOURCES;

const FOR_FIRST_CHARACTER =
  "Begin the name with a letter. It matters only in a host that does not put the server's name before it.";

export const hostNameCharacters: Rule = {
  id: 'host-name-characters',
  severity: 'warning',
  message: "Hosts differ on a character in this tool's name",
  fix: 'Write _ in place of the dot. Cline, Qwen Code, opencode and Codex do that themselves and Gemini CLI keeps the dot, and all five call the tool. The Anthropic and OpenAI APIs refuse a dot, and Claude Desktop is reported to block the chat for it.',
  sources: [...HOSTS_AS_RUN, claudeDesktopNames, anthropicNames, openAiNames, geminiNames],
  watch: (report) => ({
    tool({ name }) {
      // The rule tool-name reports a name that the specification itself advises against.
      if (faultInToolName(name)) return;
      const path = ['name'];
      if (name.includes('.')) report('It has a dot.', { path });
      else if (/^[\d-]/.test(name))
        report('The Gemini API wants a letter or _ first.', { path, fix: FOR_FIRST_CHARACTER });
    },
  }),
};
