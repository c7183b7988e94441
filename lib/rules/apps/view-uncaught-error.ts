import { msg } from '@/lib/i18n/text';
import type { Rule, RuleInputs, RunningView } from '@/lib/problems/rule';
import { LIFECYCLE } from './sources';
import { errorLine, hasOwnRule } from './view-errors';

/** A browser reports this as an error, though it only puts off a notification by one frame. */
const HARMLESS = /^(?:Uncaught )?ResizeObserver loop/;
const FETCH_FAILED = /^TypeError: (?:Failed to fetch|NetworkError when|Load failed)/;
const SCRIPT_MISSING = /^ReferenceError|dynamically imported module/;
const MAX_ERRORS = 100;

const FETCH_FIX = msg`The browser's network panel has the cause. Check that the address answers, with the header Access-Control-Allow-Origin: *, since here a view sends "Origin: null".`;

export const viewUncaughtError: Rule = {
  id: 'view-uncaught-error',
  severity: 'warning',
  message: msg`A view threw an error that nothing caught`,
  fix: msg`Fix the code at that place. The row in History has the stack, and view.html stands for the HTML that the server sent.`,
  sources: [LIFECYCLE],
  hasVerbatimDetail: true,
  watch(report, _, withdraw) {
    const states = new WeakMap<RunningView, { errors: Set<string>; explained: Set<RegExp> }>();
    return {
      viewReport(seen) {
        const { view, type, raw } = seen;
        const state = states.get(view) ?? { errors: new Set(), explained: new Set() };
        states.set(view, state);
        const { errors, explained } = state;
        const isExplained = (error: string): boolean =>
          [...explained].some((pattern) => pattern.test(error));
        const effect = errorCausedBy(seen);
        if (effect) explained.add(effect);
        // A browser may tell of the error before it tells of the block that caused it.
        if (effect && errors.size > 0 && [...errors].every(isExplained)) withdraw();
        if (type !== 'error' || hasOwnRule(raw) || HARMLESS.test(raw) || isExplained(raw)) return;
        view.hasKnownFault = true;
        const line = errorLine(raw);
        if (errors.size < MAX_ERRORS) errors.add(line);
        report(line, { fix: FETCH_FAILED.test(raw) ? FETCH_FIX : undefined });
      },
    };
  },
};

/** The errors that only follow from a script or request that was lost, which another rule reports. */
function errorCausedBy({ type, raw, url }: RuleInputs['viewReport']): RegExp | undefined {
  if ((type !== 'blocked' && type !== 'load-failed') || url?.endsWith('eval')) return undefined;
  if (raw.startsWith('connect-src')) return FETCH_FAILED;
  return raw.startsWith('script') ? SCRIPT_MISSING : undefined;
}
