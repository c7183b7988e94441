import { toPointer } from '@/lib/json/pointer';
import { HOST_SOURCES } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';

export const hostArrayItems: Rule = {
  id: 'host-array-items',
  severity: 'warning',
  message: 'A host would refuse an array with no "items"',
  fix: 'Say what it holds, or write "items": {} for anything. For a tuple, use a list or an object.',
  sources: [HOST_SOURCES.vsCode, HOST_SOURCES.openAiArrays],
  watch: (report) => ({
    tool({ input }) {
      for (const { schema, path } of input)
        if ([schema.type].flat().includes('array') && schema.items === undefined)
          report(`VS Code and OpenAI refuse ${toPointer(path)}.`, { path });
    },
  }),
};
