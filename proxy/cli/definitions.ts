import { existsSync } from 'node:fs';
import { isSnapshot, readSnapshot } from '@/lib/diff/snapshot';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { MAX_SNAPSHOT_BYTES } from '@/lib/limits';
import { LIST_KINDS, type Lists } from '@/lib/protocol/lists';
import { dataFileKindOf, serverFileIn } from '@/lib/target/target';
import type { Driver } from '@/proxy/driver/driver';
import { readTextFile } from '@/proxy/io/text-file';

export async function listsOfServer(driver: Driver): Promise<Lists> {
  return Object.fromEntries(
    await Promise.all(LIST_KINDS.map(async (kind) => [kind, await driver.list(kind)] as const)),
  );
}

/** Undefined if the target is no snapshot. The content decides, since a config ends in .json too. */
export function listsOfSnapshot(target: string): Lists | undefined {
  if (dataFileKindOf(target) === 'trace' || serverFileIn(target) || !existsSync(target))
    return undefined;
  const text = textIfReadable(target);
  if (text?.trim() === '')
    throw new InputError(
      msg`${target} is empty. If it should be a snapshot, write it again with: mcp-inspect snapshot TARGET --output FILE`,
    );
  return text !== undefined && isSnapshot(text) ? readSnapshot(text, target) : undefined;
}

/** The file may be a program, or a config whose own reader says what is wrong with it. */
function textIfReadable(path: string): string | undefined {
  try {
    return readTextFile(path, { allowsUtf16: true, maxBytes: MAX_SNAPSHOT_BYTES });
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
