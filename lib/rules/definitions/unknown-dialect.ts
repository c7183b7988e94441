import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import { CLIENTS, clientsRefuse, TYPESCRIPT_SDK } from '@/lib/problems/clients';
import { specification, type Rule } from '@/lib/problems/rule';
import { dialectOf } from '@/lib/schema/dialects';
import { quoted } from '@/lib/text/plain';

const CONSEQUENCES = {
  inputSchema: msg`A client that checks arguments must refuse a dialect that it does not support.`,
  outputSchema: clientsRefuse([CLIENTS.typescript2], 'call'),
};

export const unknownDialect: Rule = {
  id: 'unknown-dialect',
  severity: 'warning',
  message: msg`A schema declares a dialect that clients do not support`,
  fix: msg`Remove "$schema", and write JSON Schema 2020-12, which is the default.`,
  sources: [specification('basic/index#schema-dialect'), TYPESCRIPT_SDK],
  watch: (report) => ({
    tool({ definition }) {
      for (const [key, consequence] of Object.entries(CONSEQUENCES)) {
        const dialect = dialectOf(definition[key]);
        if (dialect && (dialect !== 'draft-04' || key === 'inputSchema')) continue;
        const declared = quoted(stringAt(definition, key, '$schema') ?? '');
        report(msg`The ${key} declares ${declared}. ${consequence}`, { path: [key, '$schema'] });
      }
    },
  }),
};
