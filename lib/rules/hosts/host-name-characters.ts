import { msg } from '@/lib/i18n/text';
import { HOST_SOURCES, HOSTS_AS_RUN } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';
import { faultInToolName } from '@/lib/protocol/tool-names';

const { claudeDesktopNames, anthropicNames, openAiNames, geminiNames } = HOST_SOURCES;

const FOR_FIRST_CHARACTER = msg`Begin the name with a letter. This matters only in a host that does not add the server's name as a prefix.`;

export const hostNameCharacters: Rule = {
  id: 'host-name-characters',
  severity: 'warning',
  message: msg`Some hosts or model APIs do not accept a character in this tool's name`,
  fix: msg`Write _ in place of the dot. The Anthropic and OpenAI APIs refuse a dot, and Claude Desktop is reported to block the chat because of it. Cline, Qwen Code, opencode and Codex replace the dot themselves, and Gemini CLI keeps it; all five can call the tool.`,
  sources: [...HOSTS_AS_RUN, claudeDesktopNames, anthropicNames, openAiNames, geminiNames],
  watch: (report) => ({
    tool({ name }) {
      // The rule tool-name reports a name that the specification itself advises against.
      if (faultInToolName(name)) return;
      const path = ['name'];
      if (name.includes('.')) report(msg`The name has a dot.`, { path });
      else if (/^[\d-]/.test(name))
        report(msg`The Gemini API requires a letter or _ as the first character.`, {
          path,
          fix: FOR_FIRST_CHARACTER,
        });
    },
  }),
};
