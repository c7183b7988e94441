import type { EvalProgress } from '@/lib/evals/report';
import { msg, tAs } from '@/lib/i18n/text';
import { alignColumns, styled } from '@/lib/text/styled';
import { formatCount, formatInteger, nonZeroCounts } from '@/lib/text/units';
import { hasStatusLine, showStatus, tell } from './terminal';

const BAR_WIDTH = 24;
const REDRAW_MS = 100;
/** Without a terminal, a line this often shows a CI runner that the job is alive. */
const LOG_MS = 30_000;

/** Creates a function that shows a bar on stderr, or now and then a line if that is no terminal. */
export function progressPrinter(): (progress: EvalProgress) => void {
  const hasBar = hasStatusLine();
  let printedAt = hasBar ? -Infinity : performance.now();
  return ({ done, total, failed, errors }) => {
    if (performance.now() - printedAt < (hasBar ? REDRAW_MS : LOG_MS)) return;
    printedAt = performance.now();
    const [ended, runs] = [formatInteger(done), formatCount(total, 'run')];
    const faults = nonZeroCounts([
      [failed, (count) => msg`${formatInteger(count)} failed`],
      [errors, (count) => formatCount(count, 'error')],
    ]);
    const counts = faults
      ? tAs('progress of evals')`${ended} of ${runs}, ${faults}`
      : tAs('progress of evals')`${ended} of ${runs}`;
    const filled = '#'.repeat(Math.floor((BAR_WIDTH * done) / Math.max(total, 1)));
    const row = [styled('dim', `[${filled.padEnd(BAR_WIDTH, '-')}]`), counts];
    if (hasBar) showStatus(alignColumns([row], { width: process.stderr.columns - 1 }).flat());
    else tell(counts);
  };
}
