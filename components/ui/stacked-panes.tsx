import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';

/** The second pane needs a moment to load its content, which decides how far to scroll. */
const SETTLING_MS = 120;
/** Neither pane fills the view, so that the edge of the other one shows that it is there. */
const PANE = 'flex max-h-[calc(100%-2.5rem)] shrink-0 flex-col';

interface Props {
  /** Each new value scrolls the second pane into view. */
  revealOn?: string;
  children: [ReactNode, ReactNode];
}

/** Two panes, one above the other, each as tall as its content. They scroll together. */
export function StackedPanes({ revealOn, children }: Props): ReactElement {
  const second = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (revealOn === undefined) return;
    const timer = setTimeout(() => {
      second.current?.scrollIntoView({ block: 'nearest', behavior: 'smooth' });
    }, SETTLING_MS);
    return () => {
      clearTimeout(timer);
    };
  }, [revealOn]);
  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col overflow-y-auto">
      <div className={`${PANE} border-b has-[.cm-editor]:h-72`}>{children[0]}</div>
      <div ref={second} className={`${PANE} grow has-[[data-app]]:h-full`}>
        {children[1]}
      </div>
    </div>
  );
}
