import { msg } from '@/lib/i18n/text';
import type { ExitHint } from '../hint';

export const unresolvedDependencies: ExitHint = {
  pattern: /No solution found when resolving/,
  explain: () =>
    msg`The server never ran: uv found no set of versions that meets its requirements. Change the dependency or the requires-python that uv names above.`,
};
