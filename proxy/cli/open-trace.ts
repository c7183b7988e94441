import { resolve } from 'node:path';
import { formatCount } from '@/lib/text/units';
import { Trace } from '@/proxy/store/trace';
import { tell } from './terminal';

export function openTrace(path: string, purpose: 'record' | 'read'): Trace {
  const trace = new Trace(resolve(path), purpose);
  if (trace.damagedLines > 0)
    tell(`Skipped ${formatCount(trace.damagedLines, 'damaged line')} in ${path}.`);
  return trace;
}
