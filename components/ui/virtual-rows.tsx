import clsx from 'clsx';
import {
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
  type ComponentProps,
  type ReactElement,
  type ReactNode,
} from 'react';
import { maxScrollTop, rowsAt, scrollHeight, scrollTopShowing } from './virtual-geometry';

export interface RowsInView {
  first: number;
  end: number;
  /** Whether the view is at the last row, and stays there as rows are added. */
  following: boolean;
}

interface Props extends Omit<ComponentProps<'div'>, 'children'> {
  count: number;
  rowHeight: number;
  /** Each row must have a key, and be exactly `rowHeight` tall. */
  renderRow: (index: number, view: RowsInView) => ReactNode;
  /** Rows drawn beyond each edge. */
  overscan?: number;
  /** Stays at the top, and is one row tall. */
  header?: ReactNode;
  /** Rows may be wider than the pane, which then scrolls sideways. */
  wide?: boolean;
  /** Opens at the last row, and follows it until the user scrolls away. */
  follow?: boolean;
  /** A row to bring into view whenever this changes. */
  reveal?: number;
  onView?: (view: RowsInView) => void;
}

/** A virtual list: renders only the rows in view. All rows have the same height. */
export function VirtualRows({
  count,
  rowHeight,
  renderRow,
  overscan = 20,
  header,
  wide,
  follow = false,
  reveal,
  onView,
  className,
  ...rest
}: Props): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const [paneHeight, setPaneHeight] = useState(0);
  const [scrolled, setScrolled] = useState(0);
  const [following, setFollowing] = useState(follow);

  const viewport = { count, rowHeight, height: Math.max(0, paneHeight - (header ? rowHeight : 0)) };
  const scrollTop = following ? maxScrollTop(viewport) : Math.min(scrolled, maxScrollTop(viewport));
  const { first, end, origin } = rowsAt(viewport, scrollTop);
  const start = Math.max(0, first - overscan);
  const drawn = Math.min(count, end + overscan) - start;

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const measure = (): void => {
      setPaneHeight(element.clientHeight);
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => {
      observer.disconnect();
    };
  }, []);

  useLayoutEffect(() => {
    if (following) scroller.current?.scrollTo({ top: scrollTop });
  }, [following, scrollTop]);

  const bringIntoView = useEffectEvent((row: number) => {
    scroller.current?.scrollTo({ top: scrollTopShowing(viewport, scrollTop, row) });
  });
  const isMeasured = paneHeight > 0;
  useEffect(() => {
    if (reveal !== undefined && reveal >= 0 && isMeasured) bringIntoView(reveal);
  }, [reveal, isMeasured]);

  useEffect(() => onView?.({ first, end, following }), [onView, first, end, following]);

  return (
    <div
      ref={scroller}
      tabIndex={0}
      className={clsx(
        'min-h-0 overflow-y-auto [overflow-anchor:none]',
        wide ? 'overflow-x-auto' : 'overflow-x-hidden',
        className,
      )}
      onScroll={({ currentTarget: element }) => {
        setScrolled(element.scrollTop);
        setFollowing(follow && element.scrollHeight - element.scrollTop - element.clientHeight < 2);
      }}
      onWheel={({ deltaY }) => {
        // Stop following now: fast-arriving rows would scroll back down before the scroll event.
        if (deltaY < 0 && scrollTop > 0) setFollowing(false);
      }}
      {...rest}
    >
      {header}
      <div
        role="presentation"
        className="overflow-y-clip"
        style={{ height: scrollHeight(viewport) }}
      >
        <div
          role="presentation"
          className={clsx(wide && 'w-max min-w-full')}
          style={{ translate: `0 ${origin + start * rowHeight}px` }}
        >
          {Array.from({ length: drawn }, (_, offset) =>
            renderRow(start + offset, { first, end, following }),
          )}
        </div>
      </div>
    </div>
  );
}
