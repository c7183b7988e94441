import type { Diagnosis } from '@/lib/diagnosis';
import { messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { LineFile } from './line-file';

/** What is wrong with a trace's file. A loss of events is reported for as long as it is open. */
export function writeFaultOf(path: string, { fault, dropFault }: LineFile): Diagnosis | undefined {
  if (fault === undefined && dropFault === undefined) return undefined;
  const evidence = [messageOf(fault ?? dropFault)];
  if (fault === undefined) {
    return {
      cause: msg`Some events are missing from ${path}, which could not be written for a while.`,
      evidence,
      fix: msg`Recording works again. Repeat any call whose result was dropped.`,
    };
  }
  return {
    cause:
      dropFault === undefined
        ? msg`The trace cannot be written to ${path}.`
        : msg`The trace cannot be written to ${path}, and some events were dropped.`,
    evidence,
    fix: msg`Free some disk space. Until then, only the latest events are kept, in memory.`,
  };
}
