import { declaredCsp } from '@/lib/apps/policy';
import { msg } from '@/lib/i18n/text';
import type { Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';
import { allows, keyForDirective, networkUrl } from './csp';
import { VIEW_FORMAT } from './sources';

export const viewLoadFailed: Rule = {
  id: 'view-load-failed',
  severity: 'warning',
  message: msg`A file from a declared origin did not load in a view`,
  fix: msg`The browser's network panel has the cause. Check that the address answers, and does not redirect to an origin that csp lacks. A module script also needs the header Access-Control-Allow-Origin: *.`,
  sources: [VIEW_FORMAT],
  watch: (report) => ({
    viewReport({ view, type, raw, directive = '', url: address = '' }) {
      // A missing image leaves the rest of a view working.
      const isCode = type === 'load-failed' && /^(?:script|link) /.test(raw);
      // After a redirect, a browser tells only the first address of what it blocked.
      const key = isCode ? 'resourceDomains' : type === 'blocked' && keyForDirective(directive);
      const url = networkUrl(address);
      if (!key || !url || !allows(declaredCsp(view.settings)[key], url)) return;
      view.hasKnownFault ||= raw.startsWith('script');
      report(msg`The view did not get ${quoted(url.origin + url.pathname, 200)}.`);
    },
  }),
};
