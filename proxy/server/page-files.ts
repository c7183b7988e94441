import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sirv, { type RequestHandler } from 'sirv';
import { sandboxOrigin } from '@/lib/apps/sandbox';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { Sandbox } from '@/proxy/apps/sandbox';

const PAGES = ['index.html', 'oauth/callback.html'];

export interface PageFiles {
  serve: RequestHandler;
  /** For every response. `host` is the request's Host header, once the guard has accepted it. */
  securityHeaders: (host: string | undefined) => Map<string, string>;
}

/** The static export. It is the same for everyone, and holds no data and no token. */
export function loadPageFiles(folder: string, sandbox: Pick<Sandbox, 'port'>): PageFiles {
  const index = join(folder, 'index.html');
  if (!existsSync(index))
    throw new InputError(msg`The page is not built: ${index} is missing. Run npm run build.`);

  const serve = sirv(folder, {
    etag: true,
    setHeaders(response, path) {
      const isHashed = path.startsWith('/_next/static/');
      response.setHeader('Cache-Control', isHashed ? 'max-age=31536000, immutable' : 'no-cache');
    },
  });
  const policy = contentSecurityPolicy(
    PAGES.map((page) => readFileSync(join(folder, page), 'utf8')).join(''),
  );
  const frameSource = (host: string | undefined): string =>
    host === undefined || sandbox.port === undefined
      ? "'none'"
      : sandboxOrigin(host.toLowerCase().replace(/:\d+$/, ''), sandbox.port);
  const securityHeaders: PageFiles['securityHeaders'] = (host) =>
    new Map([
      ['Content-Security-Policy', `${policy}; frame-src ${frameSource(host)}`],
      ['X-Frame-Options', 'DENY'],
      ['X-Content-Type-Options', 'nosniff'],
      ['Referrer-Policy', 'no-referrer'],
      ['Cross-Origin-Opener-Policy', 'same-origin'],
      ['Cross-Origin-Resource-Policy', 'same-origin'],
    ]);
  return { serve, securityHeaders };
}

function contentSecurityPolicy(html: string): string {
  const inlineScripts = Array.from(
    html.matchAll(/<script(?![^>]* src=)[^>]*>(.*?)<\/script>/gs),
    ([, script = '']) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`,
  );
  return [
    "default-src 'none'",
    `script-src 'self' ${[...new Set(inlineScripts)].join(' ')}`,
    "style-src 'self' 'unsafe-inline'",
    "font-src 'self'",
    "img-src 'self' data:",
    'media-src data:',
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}
