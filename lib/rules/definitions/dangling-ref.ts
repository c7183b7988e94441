import { specification, type Rule } from '@/lib/problems/rule';
import { unresolvedReferences } from '@/lib/schema/subschemas';
import { quoted } from '@/lib/text/plain';

export const danglingRef: Rule = {
  id: 'dangling-ref',
  severity: 'error',
  message: 'A $ref points to nothing',
  fix: "Put the definition in this schema's own $defs. A tool's schema cannot refer to another tool's.",
  sources: [specification('basic/index#json-schema-usage')],
  watch: (report) => ({
    tool({ input, output }) {
      for (const { reference, path } of [input, output].flatMap(unresolvedReferences)) {
        if (reference.startsWith('#'))
          report(`${quoted(reference)} is not in the schema.`, { path });
      }
    },
  }),
};
