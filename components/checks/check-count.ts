import { useChecks } from '@/components/state/checks';

export function CheckCount(): number | null {
  return useChecks({ isWatched: false })?.checks.length || null;
}
