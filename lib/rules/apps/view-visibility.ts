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
      const say = (fault: string): void => {
        report(msg`It is ${excerpt(stringifyJson(visibility), 100)}, ${fault}.`, { path: PATH });
      };
      if (!Array.isArray(visibility)) say(msg`which is not a list`);
      else if (visibility.length === 0) say(msg`so nothing may call the tool`);
      else if (visibility.some((caller) => caller !== 'model' && caller !== 'app'))
        say(msg`but hosts know only "model" and "app"`);
    },
  }),
};
