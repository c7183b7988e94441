import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { unresolvedReferences } from '@/lib/schema/subschemas';
import { quoted } from '@/lib/text/plain';

export const remoteRef: Rule = {
  id: 'remote-ref',
  severity: 'warning',
  message: msg`A $ref points outside its schema`,
  fix: msg`Copy the definition into $defs. Clients do not fetch references.`,
  sources: [specification('basic/index#$ref-resolution', '2026-07-28')],
  watch: (report) => ({
    tool({ input, output }) {
      for (const { reference, path } of [input, output].flatMap(unresolvedReferences)) {
        if (!reference.startsWith('#')) report(msg`The $ref is ${quoted(reference)}.`, { path });
      }
    },
  }),
};
