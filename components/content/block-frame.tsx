import type { ReactElement, ReactNode } from 'react';

interface Props {
  /** Facts such as the block's type, URI and size. Undefined parts are left out. */
  caption: (string | undefined)[];
  tools?: ReactNode;
  children?: ReactNode;
}

/** Frames one block of a result. A single block may fill the pane; several get a maximum height. */
export function BlockFrame({ caption, tools, children }: Props): ReactElement {
  return (
    <div className="flex max-h-[28rem] min-h-0 shrink-0 flex-col not-last:border-b only:max-h-none only:shrink">
      <div className="flex shrink-0 items-center gap-3 px-3.5 pt-1.5 text-[11px] text-muted">
        <span className="mr-auto truncate">{caption.filter(Boolean).join(' · ')}</span>
        {tools}
      </div>
      {children}
    </div>
  );
}
