import type { Listable } from '@/components/content/item-list';
import type { EntryDraft } from '@/components/state/project-file';
import type { ListedEntry } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { distinctKeys } from '@/lib/protocol/items';

export interface FileEntry extends Listable {
  /** The id of the saved entry. */
  id: string | undefined;
  /** The entry's text in the file, or undefined if the entry is not saved. */
  saved: string | undefined;
  draft: EntryDraft | undefined;
  /** The entry's text in the editor. */
  text: string;
}

/** The keys of drafts that are not in the file. They are in the page's address, so they stay English. */
export const NEW_KEYS = { check: '(new check)', case: '(new case)' };
export const DELETED_SUFFIX = ' (deleted)';

/** Lists the saved entries, then the drafts that match none of them, so that no edit is hidden. */
export function entriesOf(
  kind: 'check' | 'case',
  entries: ListedEntry[],
  drafts: Map<string, EntryDraft>,
): FileEntry[] {
  const keyFor = distinctKeys();
  const entry = (
    key: string,
    name: string,
    description: string,
    saved?: string,
    id?: string,
  ): FileEntry => {
    const draft = drafts.get(key);
    return {
      kind,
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
  const listed = entries.map(({ id, name, about, text }) =>
    entry(keyFor(name), name, about, text, id),
  );
  const unlisted = [...drafts.keys()].filter((key) => !listed.some((one) => one.key === key));
  return [...listed, ...unlisted.map((key) => entry(key, nameOfDraft(key), t`Not in the file`))];
}

function nameOfDraft(key: string): string {
  if (key === NEW_KEYS.check) return t`(new check)`;
  if (key === NEW_KEYS.case) return t`(new case)`;
  return key.endsWith(DELETED_SUFFIX) ? t`${key.slice(0, -DELETED_SUFFIX.length)} (deleted)` : key;
}
