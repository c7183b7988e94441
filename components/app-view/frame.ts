import { VIEW_SANDBOX } from '@/lib/apps/policy';
import { sandboxOrigin } from '@/lib/apps/sandbox';
import type { OpenedView } from '@/lib/bridge/view-contract';
import { t } from '@/lib/i18n/text';

/**
 * A view's iframe. It is in a shadow tree, which keeps it out of `window.frames`, so that no other
 * view can find it and post to it.
 */
export class ViewFrame {
  readonly iframe = document.createElement('iframe');
  readonly address: URL;
  private readonly holder = document.createElement('div');

  constructor({ port, path, permissions }: OpenedView) {
    const { iframe, holder } = this;
    this.address = new URL(path, sandboxOrigin(location.hostname, port));
    iframe.title = t`App view`;
    iframe.setAttribute('sandbox', VIEW_SANDBOX);
    // An opaque origin matches only the wildcard. The page's policy lets no other address into the frame.
    iframe.allow = permissions.map(([, feature]) => `${feature} *`).join('; ');
    iframe.style.cssText = 'display:block;width:100%;height:100%;border:0';
    iframe.src = this.address.href;
    holder.style.height = '100%';
    holder.attachShadow({ mode: 'open' }).append(iframe);
  }

  showIn(container: HTMLElement): void {
    container.append(this.holder);
  }

  /** Keeps the view running, out of sight, though its container goes. Returns whether the browser can. */
  setAside(): boolean {
    const { holder } = this;
    const body: Partial<Pick<HTMLElement, 'moveBefore'>> = document.body;
    if (!body.moveBefore || !holder.isConnected) return false;
    holder.hidden = true;
    // Its title would let a test take it for the view that replaces it.
    this.iframe.title = '';
    body.moveBefore(holder, null);
    return true;
  }

  remove(): void {
    this.holder.remove();
  }
}
