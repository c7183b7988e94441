import { lazy, Suspense, type ReactElement } from 'react';
import type { ShownException } from '@/lib/traceback/exceptions-in';

const ExceptionList = lazy(() => import('./exception-list'));

/** Exceptions that a server has logged, each with links to the user's own lines. */
export function Exceptions({ exceptions }: { exceptions: ShownException[] }): ReactElement {
  return <Suspense>{exceptions.length > 0 && <ExceptionList exceptions={exceptions} />}</Suspense>;
}
