import { msg } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import { HOST_SOURCES } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';

export const hostArrayItems: Rule = {
  id: 'host-array-items',
  severity: 'warning',
  message: msg`A host refuses or changes an array with no "items"`,
  fix: msg`Add "items" with the schema of the elements, or "items": {} to allow anything. Instead of a tuple, use a list or an object.`,
  sources: [HOST_SOURCES.vsCode, HOST_SOURCES.openAiArrays, HOST_SOURCES.codex],
  watch: (report) => ({
    tool({ input }) {
      for (const { schema, path } of input)
        if ([schema.type].flat().includes('array') && schema.items === undefined)
          report(
            msg`VS Code and OpenAI refuse ${toPointer(path)}, and Codex makes it an array of strings.`,
            { path },
          );
    },
  }),
};
