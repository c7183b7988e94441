import type { ReactElement, ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { t } from '@/lib/i18n/text';
import { StackedPanes } from './stacked-panes';
import { useIsNarrow } from './window-size';

interface Props {
  /** The key under which the pane sizes are stored. */
  id: string;
  orientation?: 'horizontal' | 'vertical';
  /** The first pane's size until the user drags it: pixels, or a percentage such as `'60%'`. */
  size: number | string;
  /** The first pane is a list, which stays beside the second in a narrow window. Other panes stack. */
  isList?: boolean;
  /** If the panes are stacked, each new value scrolls the second into view. */
  revealOn?: string;
  children: [ReactNode, ReactNode];
}

export function SplitView({ isList, revealOn, ...props }: Props): ReactElement {
  const isStacked = useIsNarrow() && !isList && props.orientation !== 'vertical';
  if (isStacked) return <StackedPanes revealOn={revealOn}>{props.children}</StackedPanes>;
  return <ResizablePanes {...props} />;
}

function ResizablePanes({ id, orientation = 'horizontal', size, children }: Props): ReactElement {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: `mcp-inspect.${id}`,
    onlySaveAfterUserInteractions: true,
  });
  const isRow = orientation === 'horizontal';
  const pane = { minSize: isRow ? 160 : 64, className: 'flex h-full flex-col' };
  return (
    <Group
      orientation={orientation}
      defaultLayout={defaultLayout}
      onLayoutChanged={onLayoutChanged}
      className="min-h-0 min-w-0 flex-1"
    >
      <Panel id={`${id}-first`} defaultSize={size} {...pane}>
        {children[0]}
      </Panel>
      <Separator
        aria-label={t`Resize`}
        className={`bg-line hover:bg-bar ${isRow ? 'w-px' : 'h-px'}`}
      />
      <Panel id={`${id}-second`} {...pane}>
        {children[1]}
      </Panel>
    </Group>
  );
}
