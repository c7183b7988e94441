import { msg } from '@/lib/i18n/text';
import type { Rule } from '@/lib/problems/rule';
import { isVisibleTo } from '@/lib/protocol/apps';
import { didYouMean } from '@/lib/text/near-match';
import { quoted } from '@/lib/text/plain';
import { appsSpecification } from './sources';

const MAX_NAME_LENGTH = 200;

export const viewRefusedCall: Rule = {
  id: 'view-refused-call',
  severity: 'error',
  message: msg`A view calls a tool that it may not use`,
  fix: msg`Add "app" to the tool's _meta.ui.visibility.`,
  sources: [appsSpecification('visibility')],
  watch: (report, { views: { tools } }) => ({
    viewAnswer({ request: { method, name }, error }) {
      if (method !== 'tools/call' || name === undefined || error === undefined) return;
      if (!tools.has(name))
        report(
          msg`The server lists no tool ${quoted(name)}.` +
            didYouMean(name.slice(0, MAX_NAME_LENGTH), tools.keys()),
          {
            fix: msg`Call a tool that the server lists. To keep one from the model, list it with "visibility": ["app"] in its _meta.ui.`,
          },
        );
      else if (!isVisibleTo('app', tools.get(name)))
        report(msg`The visibility of ${quoted(name)} lacks "app".`);
    },
  }),
};
