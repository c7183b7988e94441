import { PROBE_KEY, type ProbeSignal } from '@/lib/apps/sandbox';
import { english } from '@/lib/i18n/text';
import type { ViewReport } from '@/lib/trace/events';

const MAX_PER_SECOND = 40;

/** The probe's limit, and the line that it adds to the view's console when it reaches that limit. */
const FLOOD = {
  maxPerSecond: MAX_PER_SECOND,
  lines: english`The view had over ${MAX_PER_SECOND} console lines in a second. The rest of them are left out.`,
  errors: english`The view had over ${MAX_PER_SECOND} errors in a second. The rest of them are left out.`,
};

/** Puts the probe before the view's own code, on one line, so that no line number changes. */
export function withProbe(html: string): string {
  const start = doctypeEnd(html);
  const source = probe.toString().replace(/\s*\n\s*/g, ' ');
  const script = `<script>(${source})(${JSON.stringify(PROBE_KEY)}, ${JSON.stringify(FLOOD)})</script>`;
  return html.slice(0, start) + script + html.slice(start);
}

/** A doctype must stay first, or the browser would lay the view out in quirks mode. */
function doctypeEnd(html: string): number {
  const part = /\s*(?:<!--[^]*?-->|<\?xml[^>]*>|(<!doctype[^>]*>))/iy;
  for (let found = part.exec(html); found; found = part.exec(html))
    if (found[1]) return part.lastIndex;
  return 0;
}

/**
 * Runs inside the view, and reports what the page cannot see from outside. Its source text is all
 * that gets there, so it can use nothing else of this file, and can have no line comment. Console
 * lines and errors are counted apart, so that a view that logs much cannot hide its errors.
 */
function probe(key: string, flood: typeof FLOOD): void {
  const [maxLength, maxPerSecond] = [10_000, flood.maxPerSecond];
  const host = window.parent;
  const signal = (name: ProbeSignal, ports: MessagePort[] = []): void => {
    host.postMessage({ [key]: name }, '*', ports);
  };
  let [windowStart, counts] = [0, { lines: 0, errors: 0 }];
  const report = (found: ViewReport): void => {
    if (Date.now() - windowStart > 1000)
      [windowStart, counts] = [Date.now(), { lines: 0, errors: 0 }];
    const sort = found.type === 'console' ? 'lines' : 'errors';
    const count = ++counts[sort];
    if (count > maxPerSecond + 1) return;
    const sent =
      count > maxPerSecond ? { type: 'console', level: 'warn', raw: flood[sort] } : found;
    host.postMessage({ [key]: { ...sent, raw: sent.raw.slice(0, maxLength) } }, '*');
  };
  const describe = (value: unknown): string => {
    if (value instanceof Error)
      return value.stack?.includes(value.message)
        ? value.stack
        : `${String(value)}\n${value.stack ?? ''}`;
    try {
      const written: unknown = typeof value === 'object' ? JSON.stringify(value) : value;
      return String(written);
    } catch {
      return Object.prototype.toString.call(value);
    }
  };
  const here = (text: string): string =>
    text.replaceAll(location.href, 'view.html').replaceAll(`${location.origin}/`, '/');
  const isCopyOfMessage = (level: string, first: unknown): boolean =>
    level === 'debug' && (first === 'Sending message' || first === 'Parsed message');
  for (const level of ['debug', 'log', 'info', 'warn', 'error'] as const) {
    const write = console[level].bind(console);
    console[level] = (...values: unknown[]) => {
      if (!isCopyOfMessage(level, values[0]))
        report({ type: 'console', level, raw: here(values.map(describe).join(' ')) });
      write(...values);
    };
  }
  const onError = (event: Event): void => {
    const { target } = event;
    if (event instanceof ErrorEvent) {
      const { message, filename, lineno, colno } = event;
      const text = event.error instanceof Error ? describe(event.error) : message;
      const place = text.includes(filename) ? '' : `\n    at ${filename}:${lineno}:${colno}`;
      report({ type: 'error', raw: here(text + place) });
    } else if (target instanceof Element) {
      const written = target.getAttribute('src') ?? target.getAttribute('href') ?? '';
      const { baseURI } = document;
      const hasBase = !baseURI.startsWith(location.origin) && URL.canParse(written, baseURI);
      const url = (written && hasBase ? new URL(written, baseURI).href : written).slice(0, 2000);
      if (url) report({ type: 'load-failed', url, raw: `${target.localName} ${url}` });
    }
  };
  addEventListener('error', onError, true);
  addEventListener('unhandledrejection', ({ reason }) => {
    report({ type: 'error', raw: here(describe(reason)) });
  });
  addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI, sample }) => {
    const url = blockedURI
      .replace(location.href, './')
      .replace(`${location.origin}/`, '/')
      .slice(0, 2000);
    report({
      type: 'blocked',
      directive: effectiveDirective,
      url,
      sample: sample || undefined,
      raw: `${effectiveDirective} ${url}`,
    });
  });
  addEventListener('load', () => {
    signal('loaded');
  });
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    signal('alive');
  };
  document.currentScript?.remove();
  signal('started', [port2]);
}
