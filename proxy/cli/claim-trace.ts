import { resolve } from 'node:path';
import { t } from '@/lib/i18n/text';
import { claimTrace } from '@/proxy/store/trace-writers';
import { tell } from './terminal';

/** Picks a free path for `--trace`. Two writers of one file would repeat event numbers. */
export function claimNamedTrace(given: string): string {
  const path = claimTrace(resolve(given));
  if (path !== resolve(given))
    tell(t`Another mcp-inspect is recording to ${given}, so this one records to ${path}.`);
  return path;
}
