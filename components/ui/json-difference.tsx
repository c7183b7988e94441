import { lazy, Suspense, type ReactElement } from 'react';
import type { DifferenceProps } from './json-difference-lines';

const JsonDifferenceLines = lazy(() => import('./json-difference-lines'));

/** The diff library loads when a difference is first shown. */
export function JsonDifference(props: DifferenceProps): ReactElement {
  return (
    <Suspense>
      <JsonDifferenceLines {...props} />
    </Suspense>
  );
}
