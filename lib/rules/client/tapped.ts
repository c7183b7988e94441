import type { RuleHandlers, Rule } from '@/lib/problems/rule';

type TapHandlers = Pick<RuleHandlers, 'page' | 'item' | 'message' | 'lifecycle'>;

/**
 * Applies a rule only to the runs that a tap recorded. In any other run the user is the client,
 * and a wrong request is most likely a test of the server.
 */
export function whenTapped(
  watch: (...given: Parameters<Rule['watch']>) => TapHandlers,
): Rule['watch'] {
  return (report, run, withdraw) => {
    let handlers: TapHandlers | undefined;
    return {
      lifecycle(event) {
        if (event.phase === 'start' && event.tap) handlers = watch(report, run, withdraw);
        handlers?.lifecycle?.(event);
      },
      page: (seen) => handlers?.page?.(seen),
      item: (seen) => handlers?.item?.(seen),
      message: (seen) => handlers?.message?.(seen),
    };
  };
}
