import type { ApiKind } from '@/lib/model/api';
import { APIS } from '@/lib/model/apis';
import type { HeaderList } from '@/lib/protocol/transport';
import { takeUserInfo } from '@/proxy/http/user-headers';
import { PRODUCT } from '@/proxy/package-info';

/** A key takes the place of the address's user and password, if both use the same header. */
export function headersFor(url: URL, api: ApiKind, key: string | undefined): HeaderList {
  return Object.entries({
    'user-agent': `${PRODUCT.name}/${PRODUCT.version}`,
    ...takeUserInfo(new URL(url)),
    ...Object.fromEntries(APIS[api].headers(key)),
  });
}
