/** The parts of the address that describe the selected item: its open tabs, and the run that is shown. */
export const ITEM_KEYS = ['tab', 'run', 'result'] as const;
/** The parts that name something in one connection's trace, and mean nothing in another's. */
export const ROW_KEYS = ['row', 'problem', 'part', 'compare', 'unfolded'] as const;
export const HISTORY_KEYS = ['records', 'filter', ...ROW_KEYS] as const;

const KEYS = ['server', 'panel', 'find', 'item', 'form', ...ITEM_KEYS, ...HISTORY_KEYS] as const;

/** The proxy refuses a request whose address is over 16 kB, so a reload would fail. */
const MAX_ENCODED_LENGTH = 4000;

export type RouteKey = (typeof KEYS)[number];

/**
 * What is on screen, kept in the address so that Back and reload work. An address only selects
 * what is already open. It never starts a server, connects or makes a call.
 */
export type Route = Partial<Record<RouteKey, string>>;

export function routeIn(search: string): Route {
  return partsOf(Object.fromEntries(new URLSearchParams(search)), KEYS);
}

export function searchOf(route: Route): string {
  const parts = KEYS.flatMap((key) => {
    const part = route[key] === undefined ? '' : new URLSearchParams({ [key]: route[key] });
    return part && part.toString().length <= MAX_ENCODED_LENGTH ? part.toString() : [];
  });
  return parts.length > 0 ? `?${parts.join('&')}` : '';
}

export function isSameRoute(a: Route, b: Route, keys: readonly RouteKey[] = KEYS): boolean {
  return keys.every((key) => a[key] === b[key]);
}

/** Has every one of the keys, so that it also clears the parts that the route lacks. */
export function partsOf(route: Route, keys: readonly RouteKey[]): Route {
  return Object.fromEntries(keys.map((key) => [key, route[key]]));
}

/** Reads a row's or a call's number. Anyone can edit an address, so the text may be anything. */
export function numberIn(part: string | undefined): number | undefined {
  return part !== undefined && /^\d{1,15}$/.test(part) ? Number(part) : undefined;
}
