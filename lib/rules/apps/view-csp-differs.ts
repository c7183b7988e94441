import { declaredCsp } from '@/lib/apps/policy';
import { msg } from '@/lib/i18n/text';
import { at, type Json } from '@/lib/json/value';
import type { Rule } from '@/lib/problems/rule';
import { someNames } from '@/lib/problems/some-names';
import { cspLine, entriesBeyond } from './csp';
import { reportedIn } from './sources';

export const viewCspDiffers: Rule = {
  id: 'view-csp-differs',
  severity: 'hint',
  message: msg`A view's csp is not the same in resources/list and resources/read`,
  fix: msg`Give both the same _meta.ui.csp. Some hosts read only one of them.`,
  sources: [
    reportedIn('Claude Desktop', 'mastra-ai/mastra', 19157),
    reportedIn('PostHog Desktop', 'PostHog/posthog', 76899),
  ],
  watch: (report) => ({
    viewDocument({ content, listed }) {
      if (listed === undefined) return;
      const settingsOf = (holder: Json | undefined): Json => at(holder, '_meta', 'ui') ?? null;
      const [inRead, inList] = [declaredCsp(settingsOf(content)), declaredCsp(settingsOf(listed))];
      const fix = msg`In _meta.ui of both the listed resource and the content that is read, set ${cspLine(inRead, inList)}`;
      const say = (method: string, entries: string[], consequence: string): void => {
        if (entries.length > 0)
          report(msg`Only ${method} declares ${someNames(entries)}. ${consequence}`, { fix });
      };
      say(
        'resources/list',
        entriesBeyond(inList, inRead),
        msg`A host that goes by the content blocks that.`,
      );
      say(
        'resources/read',
        entriesBeyond(inRead, inList),
        msg`A host that goes by the list blocks that.`,
      );
    },
  }),
};
