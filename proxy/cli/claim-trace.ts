import { t } from '@/lib/i18n/text';
import { fullPath } from '@/proxy/io/paths';
import { claimTrace } from '@/proxy/store/trace-writers';
import { tell } from './terminal';

/** Picks a free path for `--trace`. Two writers of one file would repeat event numbers. */
export function claimNamedTrace(given: string): string {
  const path = claimTrace(fullPath(given));
  if (path !== fullPath(given))
    tell(t`Another mcp-inspect is recording to ${given}, so this one records to ${path}.`);
  return path;
}
