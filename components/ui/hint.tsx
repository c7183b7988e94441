import type { ReactElement, ReactNode } from 'react';

/** Fills a pane that has nothing to show, and says what to do next. */
export function Hint({ children }: { children: ReactNode }): ReactElement {
  return (
    <div className="flex flex-1 flex-col items-center justify-center gap-2 p-6 narrow:py-2 text-center text-balance text-muted">
      {children}
    </div>
  );
}
