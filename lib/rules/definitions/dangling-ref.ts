import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { unresolvedReferences } from '@/lib/schema/subschemas';
import { quoted } from '@/lib/text/plain';

export const danglingRef: Rule = {
  id: 'dangling-ref',
  severity: 'error',
  message: msg`A $ref points to nothing`,
  fix: msg`Put the definition in this schema's own $defs. A tool's schema cannot refer to another tool's.`,
  sources: [specification('basic/index#json-schema-usage')],
  watch: (report) => ({
    tool({ input, output }) {
      for (const { reference, path } of [input, output].flatMap(unresolvedReferences)) {
        if (reference.startsWith('#'))
          report(msg`${quoted(reference)} is not in the schema.`, { path });
      }
    },
  }),
};
