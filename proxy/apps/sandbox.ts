import { randomUUID } from 'node:crypto';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { InputError } from '@/lib/errors';
import { english, msg } from '@/lib/i18n/text';
import { RecentMap } from '@/lib/recent-map';
import { isLoopbackHost } from '@/lib/target/loopback';
import { listen, type Listening } from '@/proxy/http/listen';
import { replyText } from '@/proxy/http/loopback-service';

/** The default port is this far above the page's, so that it is the same after a restart. */
const PORT_OFFSET = 100;
const MAX_PORT = 65_535;
/** A page that is closed withdraws none of its views. */
const MAX_DOCUMENTS = 100;

export interface ViewDocument {
  policy: string;
  /** Reads it from the trace, so that no view is held in memory. */
  html: () => string;
}

/**
 * Serves views on a port of their own, and nothing else. It takes no token, since a view could read
 * one. Each view has an address that cannot be guessed, for as long as it is open.
 */
export class Sandbox {
  private readonly documents = new RecentMap<string, ViewDocument & { isFetched?: boolean }>(
    MAX_DOCUMENTS,
  );
  private listening: Listening | undefined;

  /** Undefined until it listens. */
  get port(): number | undefined {
    return this.listening?.port;
  }

  async listen(
    port: number | undefined,
    pagePort: number,
    host: string | undefined,
  ): Promise<void> {
    // On loopback, a view is asked for under the other name than the page, so both must answer.
    const address = host === undefined || isLoopbackHost(host) ? undefined : host;
    const listenOn = (wanted: number): Promise<Listening> =>
      listen(
        wanted,
        address,
        (server: Server) => server.on('request', this.serve),
        '--sandbox-port',
      );
    this.listening =
      port === undefined
        ? await listenOn(Math.min(pagePort + PORT_OFFSET, MAX_PORT)).catch(() => listenOn(0))
        : await listenOn(port);
  }

  /** Returns the document's port and path. */
  publish(document: ViewDocument): { port: number; path: string } {
    const { documents, port } = this;
    if (port === undefined) throw new InputError(msg`The inspector is still starting. Try again.`);
    const path = `/${randomUUID()}/`;
    documents.set(path, document);
    return { port, path };
  }

  /** Tells a view that hangs before its first message from one that the browser could not reach. */
  isFetched(path: string): boolean {
    return this.documents.get(path)?.isFetched === true;
  }

  withdraw(path: string): void {
    this.documents.delete(path);
  }

  close(): void {
    for (const server of this.listening?.servers ?? []) server.close().closeAllConnections();
  }

  private readonly serve = ({ url = '' }: IncomingMessage, response: ServerResponse): void => {
    const document = this.documents.get(url.replace(/\?.*/s, ''));
    response.setHeaders(
      new Map([
        ['Content-Security-Policy', document?.policy ?? "default-src 'none'; sandbox"],
        ['X-Content-Type-Options', 'nosniff'],
        ['Referrer-Policy', 'no-referrer'],
        ['Cache-Control', 'no-store'],
      ]),
    );
    if (document) document.isFetched = true;
    const html = document && read(document);
    if (html === undefined)
      replyText(response, 404, english`There is no such view. It may have been closed.`);
    else response.setHeader('Content-Type', 'text/html; charset=utf-8').end(html);
  };
}

function read({ html }: ViewDocument): string | undefined {
  try {
    return html();
  } catch {
    // The view's connection, and so its trace, has been closed.
    return undefined;
  }
}
