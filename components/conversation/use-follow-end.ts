import { useEffect, useRef, type RefObject } from 'react';

const END_MARGIN_PX = 24;

type DivRef = RefObject<HTMLDivElement | null>;

interface Following {
  isOn: boolean;
  /** Where the log was last scrolled to, by the user or not. */
  top: number;
}

/**
 * Keeps a log scrolled to its end, or to the element that is `data-waiting`, until the user scrolls
 * up or unfolds something. A new message, or a new call that needs a decision, starts that again.
 */
export function useFollowEnd(
  message: number | undefined,
  waitingCall: string | undefined,
): { scroller: DivRef; content: DivRef } {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef<Following>({ isOn: true, top: 0 });

  useEffect(() => {
    const [log, inner, state] = [scroller.current, content.current, following.current];
    if (!log || !inner) return undefined;
    const onScroll = (): void => {
      // The log may have grown since it was scrolled, so only a move upward means the user has left.
      if (log.scrollHeight - log.scrollTop - log.clientHeight < END_MARGIN_PX) state.isOn = true;
      else if (log.scrollTop < state.top) state.isOn = false;
      state.top = log.scrollTop;
    };
    const onClick = ({ target }: MouseEvent): void => {
      if (target instanceof Element && target.closest('[aria-expanded=false]')) state.isOn = false;
    };
    const observer = new ResizeObserver(() => {
      if (state.isOn) follow(log, state);
    });
    observer.observe(inner);
    observer.observe(log);
    const listening = new AbortController();
    log.addEventListener('scroll', onScroll, { signal: listening.signal });
    log.addEventListener('click', onClick, { signal: listening.signal });
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, []);

  useEffect(() => {
    follow(scroller.current, following.current);
  }, [message]);
  useEffect(() => {
    if (waitingCall !== undefined) follow(scroller.current, following.current);
  }, [waitingCall]);

  return { scroller, content };
}

function follow(log: HTMLElement | null, state: Following): void {
  if (!log) return;
  log.scrollTop = log.scrollHeight;
  log.querySelector('[data-waiting]')?.scrollIntoView({ block: 'nearest' });
  state.isOn = true;
  state.top = log.scrollTop;
}
