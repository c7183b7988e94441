import { useState, type ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { useSharedSetting } from '@/components/state/shared-setting';
import { Button } from '@/components/ui/button';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { rootUri } from '@/lib/protocol/roots';

export function RootsEditor({
  connection: { id, spec },
}: {
  connection: ConnectionState;
}): ReactElement {
  const [roots, save] = useSharedSetting(spec.roots ?? [], (changed) =>
    ask('configure', { connection: id, settings: { roots: changed } }),
  );
  const [draft, setDraft] = useState({ folderOrUri: '', name: '' });
  const uri = rootUri(draft.folderOrUri);
  return (
    <>
      <form
        className="flex gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          if (uri === undefined) return;
          save([...roots, { uri, name: draft.name.trim() || undefined }]);
          setDraft({ folderOrUri: '', name: '' });
        }}
      >
        <input
          aria-label={t`Folder or URI`}
          placeholder={t`An absolute folder, or file:///…`}
          spellCheck={false}
          className="control"
          value={draft.folderOrUri}
          onChange={({ target }) => {
            setDraft({ ...draft, folderOrUri: target.value });
          }}
        />
        <input
          aria-label={t`Name of the root`}
          placeholder={t`Name`}
          className="control w-28"
          value={draft.name}
          onChange={({ target }) => {
            setDraft({ ...draft, name: target.value });
          }}
        />
        <Button type="submit" disabled={uri === undefined}>
          {t`Add root`}
        </Button>
      </form>
      {draft.folderOrUri.trim() !== '' && uri === undefined && (
        <p className="text-xs text-warn">{t`Give the folder's absolute path, or a URI.`}</p>
      )}
      {uri !== undefined && !/^file:\/\/[^\s\\]*$/.test(uri) && (
        <p className="text-xs text-warn">
          {t`This is not a valid file:// URI, so a server may refuse it. It is sent as typed.`}
        </p>
      )}
      {/* The list is below the form, so that a new root does not move Add root. */}
      <ul aria-label={t`Roots`} className="divide-y rounded-md border empty:hidden">
        {roots.map((root, index) => (
          <li key={index} className="flex items-center gap-3 px-2.5 py-1">
            <span className="code min-w-0 flex-1 wrap-anywhere">{root.uri}</span>
            <span className="text-muted">{root.name}</span>
            <Button
              look="quiet"
              onClick={() => {
                save(roots.toSpliced(index, 1));
              }}
            >
              {t`remove`}
              <span className="sr-only"> {root.uri}</span>
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}
