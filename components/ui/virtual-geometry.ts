// Browsers cap an element's height, Firefox at about 17 million pixels. Past this the scrollbar is
// scaled, which the virtual list libraries do not do; they also keep a record for every row.
const MAX_SCROLL_HEIGHT = 8_000_000;

export interface Viewport {
  count: number;
  rowHeight: number;
  height: number;
}

export function scrollHeight({ count, rowHeight }: Viewport): number {
  return Math.min(count * rowHeight, MAX_SCROLL_HEIGHT);
}

export function maxScrollTop(viewport: Viewport): number {
  return Math.max(0, scrollHeight(viewport) - viewport.height);
}

/** How many pixels the rows move for each pixel scrolled. */
function scale(viewport: Viewport): number {
  const range = maxScrollTop(viewport);
  return range === 0 ? 1 : (viewport.count * viewport.rowHeight - viewport.height) / range;
}

/** The rows in view, and where row zero would be drawn. */
export function rowsAt(
  viewport: Viewport,
  scrollTop: number,
): { first: number; end: number; origin: number } {
  const { count, rowHeight, height } = viewport;
  const top = scrollTop * scale(viewport);
  return {
    first: Math.min(count, Math.floor(top / rowHeight)),
    end: Math.min(count, Math.ceil((top + height) / rowHeight)),
    origin: scrollTop - top,
  };
}

/** The nearest scroll position that shows a row whole. */
export function scrollTopShowing(viewport: Viewport, scrollTop: number, row: number): number {
  const { rowHeight, height } = viewport;
  const latest = Math.floor((row * rowHeight) / scale(viewport));
  const earliest = Math.ceil(((row + 1) * rowHeight - height) / scale(viewport));
  return Math.min(Math.max(scrollTop, earliest), latest);
}
