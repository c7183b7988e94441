import { useEffect, useRef, type RefObject } from 'react';

const END_MARGIN_PX = 24;

type DivRef = RefObject<HTMLDivElement | null>;

/**
 * Keeps a log scrolled to its end, until the user scrolls up or unfolds something. A new message,
 * or a new call that needs a decision, brings the end back.
 */
export function useFollowEnd(
  message: number | undefined,
  waitingCall: string | undefined,
): { scroller: DivRef; content: DivRef } {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);

  useEffect(() => {
    const [log, inner] = [scroller.current, content.current];
    if (!log || !inner) return undefined;
    let lastTop = 0;
    const onScroll = (): void => {
      // The log may have grown since it was scrolled, so only a move upward means the user has left.
      if (log.scrollHeight - log.scrollTop - log.clientHeight < END_MARGIN_PX)
        isFollowing.current = true;
      else if (log.scrollTop < lastTop) isFollowing.current = false;
      lastTop = log.scrollTop;
    };
    const onClick = ({ target }: MouseEvent): void => {
      if (target instanceof Element && target.closest('[aria-expanded=false]'))
        isFollowing.current = false;
    };
    const observer = new ResizeObserver(() => {
      if (isFollowing.current) log.scrollTop = log.scrollHeight;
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
    showEnd(scroller.current, isFollowing);
  }, [message]);
  useEffect(() => {
    if (waitingCall !== undefined) showEnd(scroller.current, isFollowing);
  }, [waitingCall]);

  return { scroller, content };
}

function showEnd(log: HTMLElement | null, isFollowing: RefObject<boolean>): void {
  isFollowing.current = true;
  log?.scrollTo({ top: log.scrollHeight });
}
