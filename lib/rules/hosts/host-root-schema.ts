import { msg } from '@/lib/i18n/text';
import { at } from '@/lib/json/value';
import { HOST_SOURCES, HOSTS_AS_RUN } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';
import { joinedByAnd } from '@/lib/text/conjunctions';

const COMBINATORS = ['oneOf', 'anyOf', 'allOf'];
const { anthropicRoot, openAiRoot, vsCode } = HOST_SOURCES;

export const hostRootSchema: Rule = {
  id: 'host-root-schema',
  severity: 'warning',
  message: msg`A model's API is reported to refuse the root of this inputSchema`,
  fix: msg`Make the root a plain object, and move the keyword into one of its properties. Cline, Qwen Code, opencode, Codex and Gemini CLI do not repair a root anyOf.`,
  sources: [anthropicRoot, openAiRoot, vsCode, ...HOSTS_AS_RUN],
  watch: (report) => ({
    tool({ definition }) {
      const found = [...COMBINATORS, 'enum', 'not'].filter(
        (keyword) => at(definition, 'inputSchema', keyword) !== undefined,
      );
      const [first] = found;
      if (!first) return;
      const consequence = COMBINATORS.includes(first)
        ? msg`The Anthropic API and OpenAI refuse it, and VS Code deletes it.`
        : msg`OpenAI refuses it.`;
      report(msg`The root has ${joinedByAnd(found)}. ${consequence}`, {
        path: ['inputSchema', first],
      });
    },
  }),
};
