import { objectAt } from '@/lib/json/value';
import { HOST_SOURCES } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';

export const hostPropertyKey: Rule = {
  id: 'host-property-key',
  severity: 'warning',
  message: "A host would refuse an argument's name",
  fix: 'Use 1 to 64 of A-Z, a-z, 0-9, _, . and -. Words in any language can go in its description.',
  sources: [HOST_SOURCES.anthropicKeys],
  watch: (report) => ({
    tool({ definition }) {
      for (const key of Object.keys(objectAt(definition, 'inputSchema', 'properties') ?? {}))
        if (!/^[\w.-]{1,64}$/.test(key))
          report(`The Anthropic API refuses ${quoted(key)}.`, {
            path: ['inputSchema', 'properties', key],
          });
    },
  }),
};
