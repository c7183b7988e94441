import { msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { at } from '@/lib/json/value';
import type { Rule } from '@/lib/problems/rule';
import { excerpt } from '@/lib/text/plain';
import { DISCOVERY } from './sources';

const PATH = ['_meta', 'ui', 'visibility'];

export const viewVisibility: Rule = {
  id: 'view-visibility',
  severity: 'warning',
  message: msg`A tool's visibility is not valid`,
  fix: msg`Set _meta.ui.visibility to ["model"], ["app"] or ["model", "app"]. Without it, both may call the tool.`,
  sources: [DISCOVERY],
  watch: (report) => ({
    tool({ definition }) {
      const visibility = at(definition, ...PATH) ?? null;
      if (visibility === null) return;
      const [shown, place] = [excerpt(stringifyJson(visibility), 100), { path: PATH }];
      if (!Array.isArray(visibility)) report(msg`It is ${shown}, which is not a list.`, place);
      else if (visibility.length === 0)
        report(msg`It is ${shown}, so nothing may call the tool.`, place);
      else if (visibility.some((caller) => caller !== 'model' && caller !== 'app'))
        report(msg`It is ${shown}, but hosts know only "model" and "app".`, place);
    },
  }),
};
