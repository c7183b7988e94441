import type { ServerSpec } from '@/lib/target/spec';
import type { Host } from './host';

/** The name for a server in a host's config: that of the entry it came from, or else its own. */
export function wantedEntryName({ origin }: ServerSpec, serverName: string | undefined): string {
  return origin?.name ?? (serverName?.replace(/[^\p{L}\p{N}_-]+/gu, '-') || 'server');
}

export function acceptedEntryName({ refusedInName }: Host, wantedName: string): string {
  if (!refusedInName || wantedName.search(refusedInName) < 0) return wantedName;
  return wantedName.replace(refusedInName, '-').replace(/^-+|(?<!-)-+$/g, '') || 'server';
}
