import { tryParseJson } from '@/lib/json/text';
import { objectAt } from '@/lib/json/value';
import { decodedBody } from '@/proxy/http/content-encoding';
import { readBody } from '@/proxy/io/read-body';
import type { Upstream } from '../upstream';

const TIMEOUT_MS = 5000;

/**
 * Whether a host can know an issuer on the server's origin by the tap's address. It cannot if the
 * issuer adds its own address to the callback as `iss` (RFC 9207), which only its metadata tells.
 */
export async function canStandIn(upstream: Upstream, issuer: string): Promise<boolean> {
  const path = new URL(issuer).pathname.replace(/\/$/, '');
  try {
    const response = await upstream.dispatchers.request({
      method: 'GET',
      url: new URL(`${upstream.url.origin}/.well-known/oauth-authorization-server${path}`),
      headers: [['accept', 'application/json'], ...upstream.ownHeaders],
      body: undefined,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const metadata = objectAt(tryParseJson(String(await readBody(decodedBody(response)))));
    return (
      metadata?.issuer !== undefined &&
      metadata.authorization_response_iss_parameter_supported !== true
    );
  } catch {
    return false;
  }
}
