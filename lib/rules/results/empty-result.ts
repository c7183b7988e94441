import { msg } from '@/lib/i18n/text';
import { arrayAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { hasStructuredData } from './structured-data';

const IN_PYTHON = msg`Instead of None or an empty list, return a sentence such as "No matches.", and add "| str" to the return type if there is one.`;

export const emptyResult: Rule = {
  id: 'empty-result',
  severity: 'hint',
  message: msg`A result has no content`,
  fix: msg`Return a text block that says what happened, such as "No matches."`,
  sources: [specification('server/tools#tool-result')],
  watch: (report, run) => ({
    toolResult({ result }) {
      if (arrayAt(result.content)?.length === 0 && !hasStructuredData(result))
        report(msg`A model cannot tell whether the call worked, or found nothing.`, {
          path: ['content'],
          fix: run.isFastMcp ? IN_PYTHON : undefined,
        });
    },
  }),
};
