import { HOST_SOURCES } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';

export const hostGeminiKeywords: Rule = {
  id: 'host-gemini-keywords',
  severity: 'hint',
  message: 'The "parameters" field of the Gemini API would refuse this schema',
  fix: 'It matters only for a host that passes schemas on unchanged. For one, leave these keywords out.',
  sources: [HOST_SOURCES.geminiKeywords, HOST_SOURCES.geminiTypes],
  watch: (report) => ({
    tool({ input }) {
      const refused = input.flatMap(({ schema, path }) =>
        ['additionalProperties', 'exclusiveMinimum', 'type']
          .filter((key) => (key === 'type' ? Array.isArray(schema.type) : key in schema))
          .map((key) => ({ name: key === 'type' ? 'a list as type' : key, path: [...path, key] })),
      );
      const names = new Set(refused.map(({ name }) => name));
      if (refused[0]) report(`It has ${[...names].join(' and ')}.`, { path: refused[0].path });
    },
  }),
};
