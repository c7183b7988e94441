import type { Listable } from '@/components/call/item-list';
import type { CheckDraft } from '@/components/state/checks';
import type { ChecksListing } from '@/lib/bridge/state';
import { distinctKeys } from '@/lib/protocol/items';

export interface CheckEntry extends Listable {
  /** As it stands in the file, if it does. */
  saved: string | undefined;
  draft: CheckDraft | undefined;
  /** As it stands in the editor. */
  text: string;
}

/** The file's checks, and then the drafts that have none there, so that no edit drops out of sight. */
export function entriesOf(
  { checks }: ChecksListing,
  drafts: Map<string, CheckDraft>,
): CheckEntry[] {
  const keyFor = distinctKeys();
  const entry = (key: string, name: string, description: string, saved?: string): CheckEntry => {
    const draft = drafts.get(key);
    return {
      kind: 'check',
      key,
      name,
      address: name,
      description,
      saved,
      draft,
      text: draft?.text ?? saved ?? '',
    };
  };
  const listed = checks.map(({ name, about, text }) => entry(keyFor(name), name, about, text));
  const unlisted = [...drafts.keys()].filter((key) => !listed.some((one) => one.key === key));
  return [...listed, ...unlisted.map((key) => entry(key, key, 'Not in the file'))];
}
