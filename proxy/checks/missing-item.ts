import type { Check } from '@/lib/checks/check';
import { couldPassIfGone, expectsFailure, fitsTemplate } from '@/lib/checks/listing';
import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { readItems } from '@/lib/protocol/items';
import { itemAskedFor, LISTS, type ListKind } from '@/lib/protocol/lists';
import { didYouMean } from '@/lib/text/near-match';
import type { Driver } from '@/proxy/driver/driver';

/** Returns a diagnosis if the check asks for an item that is not listed, yet could still pass. */
export async function diagnoseMissingItem(
  driver: Driver,
  { method, params, expect = {} }: Check,
): Promise<Diagnosis | undefined> {
  const item = itemAskedFor(method, params);
  if (!item || !couldPassIfGone(item.kind, expect)) return undefined;
  const { kind, address } = item;
  // For an expected error the list is read again, since an earlier check may have removed the tool.
  if (kind === 'tools' && !expectsFailure(expect) && driver.connection.catalog.tool(address))
    return undefined;
  const listed = await addressesOf(driver, kind);
  if (listed.includes(address)) return undefined;
  const templates = kind === 'resources' ? await addressesOf(driver, 'templates') : [];
  if (templates.some((template) => fitsTemplate(address, template))) return undefined;

  const { noun } = LISTS[kind];
  const restore = msg`Restore the ${noun}, or correct the check.` + didYouMean(address, listed);
  const otherwise = msg`If the check asks for an unlisted ${noun} on purpose, add "unlisted": true to its "expect".`;
  return {
    cause:
      kind === 'resources'
        ? msg`The server does not list this resource, or a template for it.`
        : msg`The server does not list this ${noun}.`,
    evidence: [address],
    fix: `${restore} ${otherwise}`,
  };
}

async function addressesOf(driver: Driver, kind: ListKind): Promise<string[]> {
  return readItems(kind, [await driver.list(kind)]).map(({ address }) => address);
}
