import type { RuleHandlers, Rule } from '@/lib/problems/rule';

type TapChecks = Pick<RuleHandlers, 'page' | 'item' | 'message' | 'lifecycle'>;

/**
 * Applies a rule only to the runs that a tap recorded. In any other run the user is the client,
 * and a wrong request is most likely a test of the server.
 */
export function whenTapped(
  watch: (...given: Parameters<Rule['watch']>) => TapChecks,
): Rule['watch'] {
  return (report, run) => {
    let checks: TapChecks | undefined;
    return {
      lifecycle(event) {
        if (event.phase === 'start' && event.tap) checks = watch(report, run);
        checks?.lifecycle?.(event);
      },
      page: (seen) => checks?.page?.(seen),
      item: (seen) => checks?.item?.(seen),
      message: (seen) => checks?.message?.(seen),
    };
  };
}
