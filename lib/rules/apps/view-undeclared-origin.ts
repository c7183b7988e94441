import { declaredCsp, isHostSource, type CspKey } from '@/lib/apps/policy';
import { msg } from '@/lib/i18n/text';
import type { JsonObject } from '@/lib/json/value';
import type { Rule } from '@/lib/problems/rule';
import { someNames } from '@/lib/problems/some-names';
import { RecentMap } from '@/lib/recent-map';
import { allows, declareCsp, keyForDirective, networkUrl } from './csp';
import { linkedFiles } from './linked-files';
import { VIEW_FORMAT } from './sources';

const REMEMBERED_VIEWS = 100;
const MAX_ORIGINS = 20;

/** By key and origin, so that a thousand blocked images from one origin are one entry. */
type Blocked = Map<string, { key: CspKey; url: URL }>;

/** A view has one such problem, so that one line of `csp` covers all that it needs. */
export const viewUndeclaredOrigin: Rule = {
  id: 'view-undeclared-origin',
  severity: 'warning',
  message: msg`A view uses an origin that its csp does not declare`,
  fix: msg`Add the origin to _meta.ui.csp of the content that resources/read returns: to connectDomains for fetch and WebSocket, to resourceDomains for scripts, styles, images, fonts and media, or to frameDomains.`,
  sources: [VIEW_FORMAT],
  watch(report, _, withdraw) {
    const blockedByView = new RecentMap<string, Blocked>(REMEMBERED_VIEWS);
    const say = (blocked: Blocked, settings: JsonObject): void => {
      const all = [...blocked.values()];
      if (all.length === 0) return;
      const needed = all.map(({ key, url }) => ({ [key]: [url.origin] }));
      withdraw();
      report(
        msg`The policy blocks ${someNames(all.map(({ url }) => url.origin + url.pathname))}.`,
        { fix: declareCsp(declaredCsp(settings), ...needed) },
      );
    };
    return {
      viewDocument({ uri, html, settings }) {
        const blocked: Blocked = new Map();
        const files = linkedFiles(html);
        const base = networkUrl(files.find(({ kind }) => kind === 'base')?.address ?? '')?.href;
        for (const { kind, address } of files)
          note(
            blocked,
            settings,
            kind === 'base' ? 'baseUriDomains' : 'resourceDomains',
            networkUrl(address, base),
          );
        blockedByView.set(uri, blocked);
        say(blocked, settings);
      },
      viewReport({ view, type, directive = '', url = '' }) {
        const [key, blocked] = [keyForDirective(directive), blockedByView.get(view.uri)];
        if (type !== 'blocked' || !key || !blocked) return;
        if (!note(blocked, view.settings, key, networkUrl(url))) return;
        view.hasKnownFault ||= /^(?:script-src|base-uri)/.test(directive);
        say(blocked, view.settings);
      },
    };
  },
};

/** Returns whether the address needs an entry that the view does not declare. */
function note(blocked: Blocked, settings: JsonObject, key: CspKey, url: URL | undefined): boolean {
  if (!url || !isHostSource(url.origin) || allows(declaredCsp(settings)[key], url)) return false;
  const id = `${key} ${url.origin}`;
  if (!blocked.has(id) && blocked.size < MAX_ORIGINS) blocked.set(id, { key, url });
  return true;
}
