import { msg } from '@/lib/i18n/text';
import { typeOf } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';

export const retypedId: Rule = {
  id: 'retyped-id',
  severity: 'error',
  message: msg`A response changed the type of its request's id`,
  fix: msg`Copy the request's id unchanged: 5 and "5" are different ids, and a host would wait forever.`,
  sources: [specification('basic/index#responses')],
  watch: (report) => ({
    message({ message, id, request }) {
      if (!request) return;
      if (id === `"${request.id}"` || request.id === `"${id}"`)
        report(msg`The id came back as a ${typeOf(message.id ?? null)}.`, { path: ['id'] });
    },
  }),
};
