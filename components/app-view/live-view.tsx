import type { McpUiDisplayMode } from '@modelcontextprotocol/ext-apps/app-bridge';
import clsx from 'clsx';
import {
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type ReactElement,
  type ReactNode,
  type RefObject,
} from 'react';
import { useTheme } from '@/components/state/theme';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, t } from '@/lib/i18n/text';
import { hostContextOf, MAX_HEIGHT, SIZES, useViewSettings } from './host-context';
import { useDelivery, type Delivery } from './use-delivery';
import { useViewSession } from './use-view-session';
import { ViewControls } from './view-controls';
import { ViewNotes } from './view-notes';
import { ViewOutputs } from './view-outputs';
import type { ViewOutput } from './view-session';

/** The height of a view that has not said what it needs. */
const FIRST_HEIGHT = 150;

const PLACES: Record<McpUiDisplayMode, string> = {
  inline: 'min-h-0 flex-1',
  fullscreen: 'fixed inset-0 z-15',
  pip: 'fixed right-4 bottom-4 z-15 h-96 w-[min(30rem,90vw)] overflow-hidden rounded-lg border border-edge shadow-xl',
};

interface Props {
  connection: ConnectionState;
  tool: string;
  uri: string;
  delivery: Delivery;
  onOutput?: (output: ViewOutput) => void;
  /** More controls. */
  children: ReactNode;
}

/** One load of a view. The controls stay outside its frame in every mode, so it cannot pass for the page. */
export function LiveView({
  connection,
  tool,
  uri,
  delivery,
  onOutput,
  children,
}: Props): ReactElement {
  const [pageTheme, settings] = [useTheme(), useViewSettings()];
  const { theme = pageTheme, locale = navigator.language, size } = settings;
  const [{ mode, hasUserChosen }, setMode] = useState({
    mode: 'inline' as McpUiDisplayMode,
    hasUserChosen: false,
  });
  const scroller = useRef<HTMLDivElement>(null);
  const container = useRef<HTMLDivElement>(null);
  const { width, height } = useRoom(scroller, mode);
  const context = useMemo(
    () => hostContextOf({ theme, locale, size, mode, room: { width, height } }),
    [theme, locale, size, mode, width, height],
  );
  const view = useViewSession({
    connection: connection.id,
    tool,
    container,
    context,
    onOutput,
    onModeRequest(wanted, declared) {
      // Once the user has chosen a mode, a view cannot take the window back unless it is clicked.
      const isClicked = navigator.userActivation.isActive && container.current?.matches(':hover');
      if ((declared && !declared.includes(wanted)) || (hasUserChosen && !isClicked)) return mode;
      setMode({ mode: wanted, hasUserChosen });
      return wanted;
    },
  });
  useDelivery(view.ready, delivery, connection.lists);
  const inlineHeight = Math.min(Math.max(view.height ?? FIRST_HEIGHT, 0), MAX_HEIGHT);

  return (
    <div
      role="group"
      aria-label={t`App`}
      data-app
      className={clsx('flex flex-col bg-page', PLACES[mode])}
    >
      <ViewControls
        mode={mode}
        modes={view.ready?.modes}
        onMode={(chosen) => {
          setMode({ mode: chosen, hasUserChosen: true });
        }}
      >
        {children}
      </ViewControls>
      {view.stuck ? (
        <p role="status" className="shrink-0 px-2.5 py-1.5 text-warn">
          {localize(view.stuck.raw)}
        </p>
      ) : (
        <ViewNotes connection={connection.id} uri={uri} view={view} />
      )}
      <div
        ref={scroller}
        className={clsx('min-h-0 flex-1 overflow-auto', view.failure && 'hidden')}
      >
        <div
          ref={container}
          data-ready={view.ready && ''}
          className={clsx(
            'mx-auto bg-page',
            (view.opened?.prefersBorder ?? SIZES[size]) && 'outline -outline-offset-1 outline-edge',
          )}
          style={{
            colorScheme: theme,
            ...(SIZES[size] ?? { height: mode === 'inline' ? inlineHeight : '100%' }),
          }}
        />
      </div>
      <ViewOutputs outputs={view.outputs} />
    </div>
  );
}

/** The element's inner size. Inline, its height follows the view's, and so is left at zero. */
function useRoom(
  element: RefObject<HTMLElement | null>,
  mode: McpUiDisplayMode,
): { width: number; height: number } {
  const [room, setRoom] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const box = element.current;
    if (!box) return undefined;
    const observer = new ResizeObserver(() => {
      setRoom({ width: box.clientWidth, height: mode === 'inline' ? 0 : box.clientHeight });
    });
    observer.observe(box);
    return () => {
      observer.disconnect();
    };
  }, [element, mode]);
  return room;
}
