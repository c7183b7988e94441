import { useEffect, useState, type ComponentType, type ReactElement } from 'react';
import { msg } from '@/lib/i18n/text';

type Load<Props> = () => Promise<ComponentType<Props>>;

const PRELOAD_AFTER_MS = 1500;
const toPreload: (() => Promise<unknown>)[] = [];

/**
 * A component whose code loads when it is first shown. React's `lazy` would keep its place empty for
 * 300 ms, however soon the code came. A failure to load is thrown to the nearest error boundary.
 */
export function onDemand<Props extends object>(
  load: Load<Props>,
  Placeholder?: ComponentType<Props>,
): ComponentType<Props> & { load: () => Promise<unknown> } {
  let loaded: ComponentType<Props> | undefined;
  const loadAndKeep = async (): Promise<ComponentType<Props>> => (loaded ??= await load());

  function OnDemand(props: Props): ReactElement | undefined {
    const [{ View, failure }, setState] = useState<{ View?: typeof loaded; failure?: Error }>({
      View: loaded,
    });
    useEffect(() => {
      if (View) return;
      loadAndKeep().then(
        (View) => {
          setState({ View });
        },
        (cause: unknown) => {
          const message = msg`This part of the page did not load. Check that mcp-inspect is running, and reload the page.`;
          setState({ failure: new Error(message, { cause }) });
        },
      );
    }, [View]);
    if (failure) throw failure;
    return View ? <View {...props} /> : Placeholder && <Placeholder {...props} />;
  }
  return Object.assign(OnDemand, { load: loadAndKeep });
}

/** Also loads soon after the first screen, so that it opens at once, even if the proxy has ended. */
export function lazyView<Props extends object>(load: Load<Props>): ComponentType<Props> {
  const View = onDemand(load);
  toPreload.push(View.load);
  return View;
}

export function preloadViews(): () => void {
  // A view that fails here tries again when it is shown.
  const preload = (): void => void Promise.allSettled(toPreload.map((load) => load()));
  const timer = setTimeout(preload, PRELOAD_AFTER_MS);
  return () => {
    clearTimeout(timer);
  };
}
