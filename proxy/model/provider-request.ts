import { APIS } from '@/lib/model/apis';
import { endpointOf, type ModelChoice } from '@/lib/model/choice';
import type { HeaderList } from '@/lib/protocol/transport';
import { takeUserInfo } from '@/proxy/http/user-headers';
import { PRODUCT } from '@/proxy/package-info';
import { KeyMask } from '@/proxy/pipeline/key-mask';

export type ProviderAddress = Pick<ModelChoice, 'baseUrl' | 'api'>;

/** The address and headers of a request to a provider, and the mask that hides their credentials. */
export function providerRequest(
  { baseUrl, api }: ProviderAddress,
  path: string,
  key: string | undefined,
): { url: URL; headers: HeaderList; mask: KeyMask } {
  const given = endpointOf(baseUrl, path);
  const url = new URL(given);
  // A key takes the place of the address's user and password, if both use the same header.
  const headers = Object.entries({
    'user-agent': `${PRODUCT.name}/${PRODUCT.version}`,
    ...takeUserInfo(url),
    ...Object.fromEntries(APIS[api].headers(key)),
  });
  return { url, headers, mask: new KeyMask(given, headers) };
}
