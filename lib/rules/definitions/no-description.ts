import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';

export const noDescription: Rule = {
  id: 'no-description',
  severity: 'warning',
  message: msg`A tool has no description`,
  fix: msg`Describe what the tool does and when to use it.`,
  sources: [specification('server/tools#tool')],
  watch: (report, run) => ({
    tool({ definition }) {
      if (stringAt(definition, 'description')?.trim()) return;
      report(msg`A model can choose this tool only by its name.`, {
        fix: run.isPython ? msg`Give the function a docstring.` : undefined,
      });
    },
  }),
};
