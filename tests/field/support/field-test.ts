import { test as base } from 'vitest';
import { Unavailable } from '../../support/installs';

export { defer } from '../../support/connect';

export const test = base.extend<{
  /** Resolves with what `install` gives. If this machine cannot have it, skips the test and says why. */
  need: <T>(install: () => T | Promise<T>) => Promise<T>;
}>({
  need: ({ skip }, use) =>
    use(async (install) => {
      try {
        return await install();
      } catch (error) {
        if (error instanceof Unavailable) skip(error.message);
        throw error;
      }
    }),
});
