const CONTROLS = 'button, a[href], [role=menuitem], [role=option]';
const MOUSE_EVENTS = ['mousedown', 'mouseup', 'click'] as const;
/** The count rises for as long as the user keeps clicking. After this time, a click acts again. */
const MAX_BURST_MS = 1000;

/**
 * Makes a double-click on a control count as one click. It listens to the whole page, because the
 * first click may close a dialog or move a row, and the second then lands on something else.
 */
export function ignoreSecondClicks(): () => void {
  let first = { time: -Infinity, isOnControl: false };
  let isSecond = false;
  const onMouse = (event: MouseEvent): void => {
    const { type, detail: clickCount, timeStamp: time, target } = event;
    if (type === 'mousedown') {
      const isOnControl = target instanceof Element && target.closest(CONTROLS) !== null;
      const isRepeat = clickCount === 2 || (clickCount > 2 && time - first.time < MAX_BURST_MS);
      isSecond = isRepeat && (first.isOnControl || isOnControl);
      if (!isRepeat) first = { time, isOnControl };
    }
    // A click from the keyboard or from a script has a count of 0.
    if (!isSecond || clickCount < 2) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const listening = new AbortController();
  for (const type of MOUSE_EVENTS)
    addEventListener(type, onMouse, { capture: true, signal: listening.signal });
  return () => {
    listening.abort();
  };
}
