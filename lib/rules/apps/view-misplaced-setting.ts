import { declaredCsp, declaredPermissions } from '@/lib/apps/policy';
import { msg } from '@/lib/i18n/text';
import { at, type Json } from '@/lib/json/value';
import type { Rule } from '@/lib/problems/rule';
import { someNames } from '@/lib/problems/some-names';
import { declareCsp, entriesBeyond } from './csp';
import { VIEW_FORMAT } from './sources';

export const viewMisplacedSetting: Rule = {
  id: 'view-misplaced-setting',
  severity: 'warning',
  message: msg`A view's csp or permissions are where hosts do not look`,
  fix: msg`Move them to _meta.ui of the content that resources/read returns.`,
  sources: [VIEW_FORMAT],
  watch: (report) => ({
    viewDocument({ tool, content, settings }) {
      const places: [string, Json | undefined][] = [
        [msg`on the tool`, at(tool, '_meta', 'ui')],
        [msg`in _meta, outside "ui"`, at(content, '_meta')],
      ];
      const declared = declaredCsp(settings);
      // FastMCP repeats a resource's settings on its tool, which does no harm.
      for (const [place, misplaced = null] of places) {
        const csp = declaredCsp(misplaced);
        const lost = entriesBeyond(csp, declared);
        if (lost.length > 0)
          report(msg`The csp ${place} is ignored, and with it ${someNames(lost)}.`, {
            fix: declareCsp(declared, csp),
          });
        const permissions = declaredPermissions(misplaced)
          .map(([key]) => key)
          .filter((key) => !at(settings, 'permissions', key));
        if (permissions.length > 0)
          report(
            msg`The permissions ${place} are ignored, and with them ${someNames(permissions)}.`,
          );
      }
    },
  }),
};
