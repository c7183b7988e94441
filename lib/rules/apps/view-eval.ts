import { msg } from '@/lib/i18n/text';
import type { Rule, RunningView } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';
import { VIEW_FORMAT } from './sources';
import { EVAL_ERROR, placeOf, WASM_ERROR } from './view-errors';

/** A browser reports this many characters of the code that it blocked. */
const SAMPLE_LENGTH = 40;

export const viewEval: Rule = {
  id: 'view-eval',
  severity: 'warning',
  message: msg`A view runs text as code, which the policy refuses`,
  fix: msg`Remove eval and new Function, or use a build of the library that does without them. No key of csp allows them, though some hosts do.`,
  sources: [VIEW_FORMAT],
  watch(report, _, withdraw) {
    const failed = new WeakSet<RunningView>();
    return {
      viewReport({ view, type, level, raw, url, sample = '' }) {
        const isError = type === 'error' || level === 'error';
        if (isError && EVAL_ERROR.test(raw) && !WASM_ERROR.test(raw)) {
          failed.add(view);
          view.hasKnownFault = true;
          withdraw();
          const place = placeOf(raw);
          report(
            place
              ? msg`eval or new Function threw an error at ${place}.`
              : msg`eval or new Function threw an error.`,
          );
        } else if (type === 'blocked' && url === 'eval' && !failed.has(view) && !isTest(sample))
          report(
            msg`The code that starts with ${quoted(sample)} did not run. The view fails there, unless it has a fallback.`,
          );
      },
    };
  },
};

/** Libraries such as zod try a few characters of code, to learn whether they must do without. */
function isTest(sample: string): boolean {
  return sample.length < SAMPLE_LENGTH || /\) \{\n(?:\n|return (?:this|true))/.test(sample);
}
