import type { Rule } from '@/lib/problems/rule';
import { LIFECYCLE } from './sources';
import { errorLine, hasOwnRule } from './view-errors';

/** A browser reports this as an error, though it only puts off a notification by one frame. */
const HARMLESS = /^(?:Uncaught )?ResizeObserver loop/;

export const viewUncaughtError: Rule = {
  id: 'view-uncaught-error',
  severity: 'warning',
  message: 'A view threw an error that nothing caught',
  fix: 'Fix the code at that place. The row in History has the stack, and view.html stands for the HTML that the server sent.',
  sources: [LIFECYCLE],
  watch: (report) => ({
    viewReport({ view, type, raw }) {
      if (type !== 'error' || hasOwnRule(raw) || HARMLESS.test(raw)) return;
      view.hasKnownFault = true;
      report(errorLine(raw));
    },
  }),
};
