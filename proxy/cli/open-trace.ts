import { t } from '@/lib/i18n/text';
import { formatCount } from '@/lib/text/units';
import { fullPath } from '@/proxy/io/paths';
import { Trace } from '@/proxy/store/trace';
import { isBeingWritten } from '@/proxy/store/trace-writers';
import { claimNamedTrace } from './claim-trace';
import { tell } from './terminal';

export function traceToRecord(path: string): Trace {
  return warnOfDamagedLines(new Trace(claimNamedTrace(path)));
}

/** Reads all that the file has so far. */
export function traceToRead(path: string): Trace {
  const trace = new Trace(fullPath(path), 'read');
  trace.read({ isGrowing: isBeingWritten(trace.path) });
  return warnOfDamagedLines(trace);
}

function warnOfDamagedLines(trace: Trace): Trace {
  if (trace.damagedLines > 0)
    tell(t`Skipped ${formatCount(trace.damagedLines, 'damaged line')} in ${trace.path}.`);
  return trace;
}
