import { msg } from '@/lib/i18n/text';
import type { Rule } from '@/lib/problems/rule';
import { reportedIn } from './sources';
import { placeOf, STORAGE_ERROR } from './view-errors';

export const viewStorage: Rule = {
  id: 'view-storage',
  severity: 'warning',
  message: msg`A view fails where storage is refused`,
  fix: msg`Put each use of localStorage, sessionStorage, indexedDB and document.cookie in try and catch, and keep the value in a variable if it throws. Save what must last with a tool.`,
  sources: [reportedIn('Pi', 'nicobailon/pi-mcp-adapter', 480)],
  watch: (report) => ({
    viewReport({ view, type, raw }) {
      if (type !== 'error' || !STORAGE_ERROR.test(raw)) return;
      view.hasKnownFault = true;
      const store = /localStorage|sessionStorage|cookie|caches/i.exec(raw)?.[0] ?? 'indexedDB';
      const place = placeOf(raw);
      const thrown = place
        ? msg`Using ${store} threw an error at ${place}.`
        : msg`Using ${store} threw an error.`;
      report(
        msg`${thrown} Here, as in some hosts, a view has no origin of its own, and so no storage. Other hosts give it both.`,
      );
    },
  }),
};
