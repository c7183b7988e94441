import { at } from '@/lib/json/value';
import { HOST_SOURCES } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';

const OF_COMBINATORS = 'The Anthropic API and OpenAI refuse it, and VS Code deletes it.';
const CONSEQUENCES = {
  oneOf: OF_COMBINATORS,
  anyOf: OF_COMBINATORS,
  allOf: OF_COMBINATORS,
  enum: 'OpenAI refuses it.',
  not: 'OpenAI refuses it.',
};

export const hostRootSchema: Rule = {
  id: 'host-root-schema',
  severity: 'warning',
  message: 'A host would refuse the root of this inputSchema',
  fix: 'Make the root a plain object, and move the choice into one of its properties.',
  sources: [HOST_SOURCES.anthropicRoot, HOST_SOURCES.openAiRoot, HOST_SOURCES.vsCode],
  watch: (report) => ({
    tool({ definition }) {
      for (const [keyword, consequence] of Object.entries(CONSEQUENCES))
        if (at(definition, 'inputSchema', keyword) !== undefined)
          report(`It has ${keyword}. ${consequence}`, { path: ['inputSchema', keyword] });
    },
  }),
};
