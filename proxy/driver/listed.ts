import { msg } from '@/lib/i18n/text';
import type { JsonObject } from '@/lib/json/value';
import { readItems, type Item } from '@/lib/protocol/items';
import { type ListKind } from '@/lib/protocol/lists';
import { didYouMean } from '@/lib/text/near-match';
import { quoted } from '@/lib/text/plain';
import type { Driver } from './driver';
import { Failure } from './failure';

const NAMED_ITEMS = 20;

/** The definition of a tool or a prompt. Throws a `Failure` with any near match if it is not listed. */
export async function listedDefinition(
  driver: Driver,
  kind: 'tools' | 'prompts',
  name: string,
): Promise<JsonObject> {
  const items = readItems(kind, [await listedEvenIfUndeclared(driver, kind)]);
  const item = items.find(({ address }) => address === name);
  if (item) return item.definition;
  throw new Failure(kind === 'tools' ? 'tool' : 'error', {
    cause:
      kind === 'tools'
        ? msg`The server lists no tool ${quoted(name)}.`
        : msg`The server lists no prompt ${quoted(name)}.`,
    evidence: [],
    fix:
      didYouMean(
        name,
        items.map(({ address }) => address),
      ).trim() || inventory(items),
  });
}

/** A server may serve a list that it forgot to declare. A server without the list refuses the request. */
async function listedEvenIfUndeclared(driver: Driver, kind: ListKind): Promise<JsonObject> {
  try {
    return await driver.listAnyway(kind);
  } catch (error) {
    if (error instanceof Failure && error.kind === 'error' && !(await driver.declares(kind)))
      return {};
    throw error;
  }
}

function inventory(items: Item[]): string {
  if (items.length === 0) return msg`It lists none at all.`;
  const names = items.slice(0, NAMED_ITEMS).map(({ address }) => quoted(address));
  return items.length > NAMED_ITEMS
    ? msg`It lists ${names.join(', ')}, and more.`
    : msg`It lists ${names.join(', ')}.`;
}
