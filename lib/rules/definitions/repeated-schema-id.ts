import { msg } from '@/lib/i18n/text';
import { jsonEqual, objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import { TYPESCRIPT_SDK } from '@/lib/problems/clients';
import type { Rule } from '@/lib/problems/rule';
import { RecentMap } from '@/lib/recent-map';
import { quoted } from '@/lib/text/plain';

const REMEMBERED_IDS = 10_000;

export const repeatedSchemaId: Rule = {
  id: 'repeated-schema-id',
  severity: 'warning',
  message: msg`Two different output schemas have the same $id`,
  fix: msg`Remove "$id". The TypeScript clients cache schemas by $id, so they check the results of both tools against the same schema.`,
  sources: [TYPESCRIPT_SDK],
  watch(report) {
    const owners = new RecentMap<string, { name: string; schema: JsonObject }>(REMEMBERED_IDS);
    return {
      page({ kind, isFirst }) {
        if (kind === 'tools' && isFirst) owners.clear();
      },
      tool({ name, definition }) {
        const schema = objectAt(definition, 'outputSchema');
        const id = stringAt(schema, '$id');
        if (!schema || id === undefined) return;
        const owner = owners.get(id);
        if (!owner) owners.set(id, { name, schema });
        else if (!jsonEqual(owner.schema, schema))
          report(msg`${quoted(id)} is also the $id in the tool ${quoted(owner.name)}.`, {
            path: ['outputSchema', '$id'],
          });
      },
    };
  },
};
