import type { Listable } from '@/components/call/item-list';
import type { CheckDraft } from '@/components/state/checks';
import type { ChecksListing } from '@/lib/bridge/state';
import { distinctKeys } from '@/lib/protocol/items';

export interface CheckEntry extends Listable {
  /** The id of the saved check. */
  id: string | undefined;
  /** The check's text in the file, or undefined if the check is not saved. */
  saved: string | undefined;
  draft: CheckDraft | undefined;
  /** The check's text in the editor. */
  text: string;
}

/** Lists the saved checks, then the drafts that match none of them, so that no edit is hidden. */
export function entriesOf(
  { checks }: ChecksListing,
  drafts: Map<string, CheckDraft>,
): CheckEntry[] {
  const keyFor = distinctKeys();
  const entry = (
    key: string,
    name: string,
    description: string,
    saved?: string,
    id?: string,
  ): CheckEntry => {
    const draft = drafts.get(key);
    return {
      kind: 'check',
      key,
      id,
      name,
      address: name,
      description,
      saved,
      draft,
      text: draft?.text ?? saved ?? '',
    };
  };
  const listed = checks.map(({ id, name, about, text }) =>
    entry(keyFor(name), name, about, text, id),
  );
  const unlisted = [...drafts.keys()].filter((key) => !listed.some((check) => check.key === key));
  return [...listed, ...unlisted.map((key) => entry(key, key, 'Not in the file'))];
}
