import { CSP_KEYS, isHostSource } from '@/lib/apps/policy';
import { msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { isObject, type Json } from '@/lib/json/value';
import type { Rule } from '@/lib/problems/rule';
import { excerpt } from '@/lib/text/plain';
import { networkUrl } from './csp';
import { VIEW_FORMAT } from './sources';

const shown = (value: Json): string => excerpt(stringifyJson(value), 100);

export const viewCspEntry: Rule = {
  id: 'view-csp-entry',
  severity: 'hint',
  message: msg`A view's csp has something other than lists of origins`,
  fix: msg`Make csp an object of lists, with one origin in each entry, as in "csp": {"connectDomains": ["https://api.example.com", "https://*.example.org"]}`,
  sources: [VIEW_FORMAT],
  watch: (report) => ({
    viewDocument({ settings: { csp = null } }) {
      if (!isObject(csp)) {
        if (csp !== null) report(msg`csp is ${shown(csp)}, which is not an object.`);
        return;
      }
      for (const key of CSP_KEYS) {
        const entries = csp[key] ?? [];
        if (!Array.isArray(entries))
          report(msg`${key} is ${shown(entries)}, which is not a list.`, {
            fix: isHostSource(entries) ? msg`Write "${key}": ["${entries}"]` : undefined,
          });
        else
          for (const entry of entries.filter((one): boolean => !isHostSource(one)))
            report(
              msg`${shown(entry)} in ${key} is not an origin. It is left out here, and a host may do the same.`,
              { fix: fixFor(entry) },
            );
      }
    },
  }),
};

function fixFor(entry: Json): string {
  const isOneAddress = typeof entry === 'string' && !/\S[\s,;]/.test(entry.trim());
  const origin = isOneAddress ? networkUrl(entry.trim())?.origin : undefined;
  return origin !== undefined && isHostSource(origin)
    ? msg`Replace ${shown(entry)} with "${origin}".`
    : msg`Remove ${shown(entry)}, and list each origin that the view uses in an entry of its own.`;
}
