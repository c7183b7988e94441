import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import type { Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';
import { reportedIn, VIEW_FORMAT } from './sources';

export const viewDomain: Rule = {
  id: 'view-domain',
  severity: 'hint',
  message: msg`A view's domain suits only some hosts`,
  fix: msg`Remove _meta.ui.domain, unless the view needs a fixed origin. If it does, give each host its own format. For ChatGPT alone, use _meta["openai/widgetDomain"].`,
  sources: [VIEW_FORMAT, reportedIn('Claude', 'Doist/todoist-mcp', 432)],
  watch: (report) => ({
    viewDocument({ settings }) {
      const domain = stringAt(settings, 'domain');
      if (!domain) return;
      report(
        /^[\da-f]+\.claudemcpcontent\.com$/.test(domain)
          ? msg`${quoted(domain)} is in Claude's format. Other hosts have their own.`
          : msg`Claude refuses to show a view with the domain ${quoted(domain)}. It takes only {hash}.claudemcpcontent.com.`,
      );
    },
  }),
};
