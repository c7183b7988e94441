const MAX_FRAMES = 30;
/** React needs a frame or two to replace what is on screen. */
const SETTLING_FRAMES = 2;

/** Moves the focus to the first of the selectors that matches, once a change of view has been drawn. */
export function focusOnceShown(...selectors: string[]): void {
  let frames = 0;
  const attempt = (): void => {
    const found = selectors.map((selector) => document.querySelector<HTMLElement>(selector));
    const target = ++frames > SETTLING_FRAMES && found.find(Boolean);
    if (target) target.focus();
    else if (frames < MAX_FRAMES) requestAnimationFrame(attempt);
  };
  attempt();
}
