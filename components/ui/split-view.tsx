import clsx from 'clsx';
import { useEffect, useRef, type ReactElement, type ReactNode, type RefObject } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { t } from '@/lib/i18n/text';
import { useIsNarrow } from './window-size';

/** The second pane needs a moment to load its content, which decides how far to scroll. */
const SETTLING_MS = 120;
/** The pane beside a list is split again, so it needs room for two. */
const MAX_LIST_SIZE = '50%';

/**
 * Stacked panes are as tall as their content, and scroll together. Neither fills the view, so that the
 * edge of the other one shows that it is there. The `!` overrides the library's inline styles.
 */
const STACKED = {
  group: 'touch-auto! flex-col! overflow-y-auto! *:contents!',
  pane: 'max-h-[calc(100%-2.5rem)]! shrink-0 touch-auto! overflow-visible!',
  first: 'grow-0! border-b has-[.cm-editor]:h-72',
  second: 'has-[[data-app]]:h-full',
};

interface Props {
  /** The key under which the pane sizes are stored. */
  id: string;
  orientation?: 'horizontal' | 'vertical';
  /** The first pane's size until the user drags it: pixels, or a percentage such as `'60%'`. */
  size: number | string;
  /** The first pane is a list, which stays beside the second in a narrow window. Other panes stack. */
  isList?: boolean;
  /** The first pane takes all the room. */
  hidesSecond?: boolean;
  /** If the panes are stacked, each new value scrolls the second into view. */
  revealOn?: string;
  children: [ReactNode, ReactNode];
}

/** Every layout has the same elements, so that resizing the window loses no dialog, text or view. */
export function SplitView({
  id,
  orientation = 'horizontal',
  size,
  isList,
  hidesSecond,
  revealOn,
  children: [first, second],
}: Props): ReactElement {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: `mcp-inspect.${id}`,
    onlySaveAfterUserInteractions: true,
  });
  const isRow = orientation === 'horizontal';
  const isStacked = useIsNarrow() && isRow && !isList && !hidesSecond;
  const secondPanel = useReveal(isStacked ? revealOn : undefined);
  const pane = (place: 'first' | 'second'): { id: string; minSize: number; className: string } => ({
    id: `${id}-${place}`,
    minSize: isRow ? 160 : 64,
    className: clsx('flex flex-col', isStacked ? [STACKED.pane, STACKED[place]] : 'h-full'),
  });
  return (
    <Group
      orientation={orientation}
      disabled={isStacked}
      defaultLayout={defaultLayout}
      onLayoutChanged={onLayoutChanged}
      className={clsx('min-h-0 min-w-0 flex-1', isStacked && STACKED.group)}
    >
      <Panel {...pane('first')} defaultSize={size} maxSize={isList ? MAX_LIST_SIZE : undefined}>
        {first}
      </Panel>
      {!isStacked && !hidesSecond && (
        <Separator
          aria-label={t`Resize`}
          className={clsx('bg-line hover:bg-bar', isRow ? 'w-px' : 'h-px')}
        />
      )}
      {!hidesSecond && (
        <Panel {...pane('second')} elementRef={secondPanel}>
          {second}
        </Panel>
      )}
    </Group>
  );
}

function useReveal(revealOn: string | undefined): RefObject<HTMLDivElement | null> {
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (revealOn === undefined) return;
    const timer = setTimeout(() => {
      // A stacked panel's own element has no box.
      panel.current?.firstElementChild?.scrollIntoView({ block: 'nearest', behavior: 'smooth' });
    }, SETTLING_MS);
    return () => {
      clearTimeout(timer);
    };
  }, [revealOn]);
  return panel;
}
