import { msg } from '@/lib/i18n/text';
import type { Rule } from '@/lib/problems/rule';
import { RecentMap } from '@/lib/recent-map';
import { quoted } from '@/lib/text/plain';
import { isRelative, keyForDirective, networkUrl } from './csp';
import { linkedFiles } from './linked-files';
import { VIEW_FORMAT } from './sources';
import { RELATIVE_IMPORT_ERROR } from './view-errors';

const REMEMBERED_VIEWS = 100;

const detailOf = (address: string): string =>
  msg`${quoted(address)} is asked of the host's sandbox, which has only the HTML.`;

export const viewRelativeUrl: Rule = {
  id: 'view-relative-url',
  severity: 'warning',
  message: msg`A view loads something by a relative address`,
  fix: msg`Put the file into the HTML, as vite-plugin-singlefile does. Or use its full https address, and add that origin to _meta.ui.csp.resourceDomains.`,
  sources: [VIEW_FORMAT],
  watch(report) {
    const hasBase = new RecentMap<string, boolean>(REMEMBERED_VIEWS);
    return {
      viewDocument({ uri, html }) {
        const files = linkedFiles(html);
        hasBase.set(
          uri,
          files.some(({ kind, address }) => kind === 'base' && networkUrl(address)),
        );
        if (hasBase.get(uri)) return;
        for (const { kind, address } of files)
          if (kind !== 'base' && isRelative(address)) report(detailOf(address));
      },
      viewReport({ view, type, raw, directive = '', url = '' }) {
        const imported = type === 'error' ? RELATIVE_IMPORT_ERROR.exec(raw)?.[1] : undefined;
        if (imported !== undefined) {
          view.hasKnownFault = true;
          report(detailOf(imported));
        }
        if (!isRelative(url) || hasBase.get(view.uri)) return;
        if (type === 'load-failed') {
          view.hasKnownFault ||= raw.startsWith('script');
          report(detailOf(url));
        } else if (type === 'blocked' && isBlockedAddress(url) && keyForDirective(directive))
          report(detailOf(url), {
            fix:
              directive === 'connect-src'
                ? msg`Get the data from a tool, with app.callServerTool. Or use the full https address, and add that origin to _meta.ui.csp.connectDomains.`
                : undefined,
          });
      },
    };
  },
};

/** A browser names blocked code, and a `blob:` or `data:` address, with a bare word. */
function isBlockedAddress(url: string): boolean {
  return url.includes('/');
}
