import type { Locator, Page } from '@playwright/test';

interface Change {
  /** Typed into the element. Without it, the element is clicked. */
  typed?: string;
  text: string;
  /** The text is to go, and not to come. */
  vanishes?: boolean;
}

/** Acts on an element, and resolves with the milliseconds until the change in the page has been painted. */
export function timeInPage(element: Locator, change: Change): Promise<number> {
  return element.evaluate(async (target: HTMLElement, { typed, text, vanishes = false }) => {
    const started = performance.now();
    if (typed === undefined) target.click();
    else {
      target.focus();
      Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value')?.set?.call(
        target,
        typed,
      );
      target.dispatchEvent(new Event('input', { bubbles: true }));
    }
    for (let isShown = vanishes; isShown === vanishes;) {
      await new Promise(requestAnimationFrame);
      const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      isShown = false;
      while (!isShown && walker.nextNode())
        isShown = (walker.currentNode as Text).substringData(0, 200).includes(text);
    }
    const loading = [...document.images].filter(({ complete }) => !complete);
    if (loading.length > 0) {
      await Promise.allSettled(loading.map((image) => image.decode()));
      await new Promise(requestAnimationFrame);
    }
    // A task that is queued in a frame's callback runs once that frame is painted.
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - started;
  }, change);
}

/** Resolves in the frame after the text has appeared in the first element that the selector matches. */
export async function painted(page: Page, selector: string, text = ''): Promise<void> {
  await page.waitForFunction(
    (sought) => document.querySelector(sought.selector)?.textContent.includes(sought.text),
    { selector, text },
  );
  await page.evaluate(() => new Promise(requestAnimationFrame));
}
