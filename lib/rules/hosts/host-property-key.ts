import { msg } from '@/lib/i18n/text';
import { objectAt } from '@/lib/json/value';
import { HOST_SOURCES, HOSTS_AS_RUN } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';

export const hostPropertyKey: Rule = {
  id: 'host-property-key',
  severity: 'warning',
  message: msg`A model's API is reported to refuse an argument's name`,
  fix: msg`Use 1 to 64 characters from A-Z, a-z, 0-9, _, . and -. Words in any language can go in the argument's description. Cline, Qwen Code, opencode, Codex and Gemini CLI pass the name on unchanged.`,
  sources: [HOST_SOURCES.anthropicKeys, ...HOSTS_AS_RUN],
  watch: (report) => ({
    tool({ definition }) {
      const refused = Object.keys(objectAt(definition, 'inputSchema', 'properties') ?? {}).filter(
        (key) => !/^[\w.-]{1,64}$/.test(key),
      );
      const [first] = refused;
      if (first === undefined) return;
      report(msg`The Anthropic API refuses ${refused.map((key) => quoted(key)).join(', ')}.`, {
        path: ['inputSchema', 'properties', first],
      });
    },
  }),
};
