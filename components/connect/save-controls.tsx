import type { ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { t } from '@/lib/i18n/text';
import type { Target } from '@/lib/target/spec';
import type { Saving } from './use-saving';

/** `connect` saves too if the form has a name, and `try` never does. */
export type Intent = 'connect' | 'save' | 'try';

interface Props {
  saving: Saving;
  target: Target | undefined;
  /** The form was saved just as it is now. */
  isSaved: boolean;
  hasChanges: boolean;
  isBusy: boolean;
  onSubmit: (intent: Intent) => void;
}

export function SaveControls({
  saving,
  target,
  isSaved,
  hasChanges,
  isBusy,
  onSubmit,
}: Props): ReactElement {
  const name = saving.name.trim();
  const isPending = name !== '' && (hasChanges || name !== saving.ownName);
  return (
    <div className="flex flex-wrap items-center gap-2">
      <input
        aria-label={t`Save as`}
        className="control w-48"
        placeholder={t`Save as… (optional)`}
        value={saving.name}
        onChange={(event) => {
          saving.setName(event.target.value);
        }}
      />
      <Button
        disabled={name === '' || isBusy}
        onClick={() => {
          onSubmit('save');
        }}
      >
        {isSaved && name !== '' ? t`Saved` : t`Save`}
      </Button>
      {isPending && (
        <>
          <span className="min-w-0 text-warn wrap-anywhere">{pendingText(saving, target)}</span>
          <Button
            look="link"
            disabled={isBusy}
            onClick={() => {
              onSubmit('try');
            }}
          >
            {t`Connect without saving`}
          </Button>
        </>
      )}
    </div>
  );
}

function pendingText({ name, ownName, renames }: Saving, target: Target | undefined): string {
  if (target && renames(target)) return t`Saving renames “${ownName ?? ''}”.`;
  if (name.trim() === ownName) return t`Unsaved changes. Connect saves them.`;
  return ownName === undefined ? t`Connect saves it too.` : t`Saving keeps “${ownName}” as it is.`;
}
