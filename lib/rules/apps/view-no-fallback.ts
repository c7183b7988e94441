import { msg } from '@/lib/i18n/text';
import { arrayAt, at, stringAt } from '@/lib/json/value';
import type { Rule } from '@/lib/problems/rule';
import { isVisibleTo, viewUriOf } from '@/lib/protocol/apps';
import { appsSpecification } from './sources';

export const viewNoFallback: Rule = {
  id: 'view-no-fallback',
  severity: 'warning',
  message: msg`A tool with a view returns only blank text`,
  fix: msg`Return a text block that says what the view shows.`,
  sources: [appsSpecification('graceful-degradation')],
  watch: (report, { views }) => ({
    toolResult({ tool: name, result }) {
      const tool = views.tools.get(name);
      if (viewUriOf(tool) === undefined || !isVisibleTo('model', tool)) return;
      const blocks = arrayAt(result, 'content') ?? [];
      // empty-result and missing-text-fallback report a result with no block at all.
      if (
        blocks.length > 0 &&
        blocks.every((block) => at(block, 'type') === 'text' && !stringAt(block, 'text')?.trim())
      )
        report(msg`The model, and a host without apps, get nothing from its content.`, {
          path: ['content'],
        });
    },
  }),
};
