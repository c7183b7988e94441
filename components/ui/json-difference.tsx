import { onDemand } from './lazy-view';

/** The diff library loads when a difference is first shown. */
export const JsonDifference = onDemand(
  async () => (await import('./json-difference-lines')).JsonDifferenceLines,
);
