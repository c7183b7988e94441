import { msg } from '@/lib/i18n/text';
import { arrayAt, stringAt } from '@/lib/json/value';
import { PYTHON_SDK } from '@/lib/problems/clients';
import type { Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';
import { formatInteger } from '@/lib/text/units';

export const rewrittenUri: Rule = {
  id: 'rewritten-uri',
  severity: 'hint',
  message: msg`Some clients request a resource by a different URI than the listed one`,
  fix: msg`List each URI in the form that a URL parser returns, with spaces and non-ASCII characters percent-encoded.`,
  sources: [PYTHON_SDK],
  watch: (report) => ({
    page({ kind, result }) {
      if (kind !== 'resources') return;
      const [first, ...rest] = (arrayAt(result, 'resources') ?? []).flatMap((resource, index) => {
        const uri = stringAt(resource, 'uri') ?? '';
        const parsed = URL.parse(uri)?.href ?? uri;
        return parsed === uri ? [] : { uri, parsed, index };
      });
      if (!first) return;
      const [from, to] = [quoted(first.uri), quoted(first.parsed)];
      report(
        rest.length > 0
          ? msg`A URL parser turns ${from} into ${to}, and changes ${formatInteger(rest.length)} more.`
          : msg`A URL parser turns ${from} into ${to}.`,
        { path: ['resources', first.index, 'uri'] },
      );
    },
  }),
};
