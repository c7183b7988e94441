import { createContext, use, type ReactElement, type ReactNode } from 'react';
import { Visible } from '@/components/ui/visible';
import type { Json } from '@/lib/json/value';
import { describeAnnotations } from '@/lib/protocol/annotations';

/** The `annotations` of the block that is being shown. */
export const BlockAnnotations = createContext<Json | undefined>(undefined);

interface Props {
  /** Facts such as the block's type, URI and size. Undefined parts are left out. */
  caption: (string | undefined)[];
  tools?: ReactNode;
  children?: ReactNode;
}

/** Frames one block of a result. A single block may fill the pane; several get a maximum height. */
export function BlockFrame({ caption, tools, children }: Props): ReactElement {
  const annotations = describeAnnotations(use(BlockAnnotations));
  return (
    <div className="flex max-h-[28rem] min-h-0 shrink-0 flex-col not-last:border-b only:max-h-none only:shrink">
      <div className="flex shrink-0 items-center gap-3 px-3.5 pt-1.5 text-[11px] text-muted">
        <span className="mr-auto truncate">
          <Visible>{caption.filter(Boolean).join(' · ')}</Visible>
        </span>
        {tools}
      </div>
      {annotations && (
        <p className="shrink-0 px-3.5 text-[11px] wrap-anywhere text-muted">{annotations}</p>
      )}
      {children}
    </div>
  );
}
