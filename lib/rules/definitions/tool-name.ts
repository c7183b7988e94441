import { msg } from '@/lib/i18n/text';
import { HOST_SOURCES, HOSTS_AS_RUN } from '@/lib/problems/host-sources';
import { specification, type Rule } from '@/lib/problems/rule';
import { faultInToolName } from '@/lib/protocol/tool-names';

const { anthropicNames, openAiNames } = HOST_SOURCES;

export const toolName: Rule = {
  id: 'tool-name',
  severity: 'warning',
  message: msg`A tool's name does not follow the specification's advice`,
  fix: msg`Use 1 to 64 characters from A-Z, a-z, 0-9, _ and -. A name in any language can go in "title" or the description. The Anthropic and OpenAI APIs refuse other characters, so Cline, Qwen Code, opencode, Codex and Gemini CLI show their model "_" in their place.`,
  sources: [specification('server/tools#tool-names'), anthropicNames, openAiNames, ...HOSTS_AS_RUN],
  watch: (report) => ({
    tool({ name, definition }) {
      const fault = typeof definition.name === 'string' && faultInToolName(name);
      if (fault) report(fault, { path: ['name'] });
    },
  }),
};
