import type { ReactElement } from 'react';
import { Button } from '@/components/ui/button';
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
        aria-label="Save as"
        className="control w-48"
        placeholder="Save as… (optional)"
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
        {isSaved && name !== '' ? 'Saved' : 'Save'}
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
            Connect without saving
          </Button>
        </>
      )}
    </div>
  );
}

function pendingText({ name, ownName, renames }: Saving, target: Target | undefined): string {
  if (target && renames(target)) return `Saving renames “${ownName ?? ''}”.`;
  if (name.trim() === ownName) return 'Unsaved changes. Connect saves them.';
  return ownName === undefined ? 'Connect saves it too.' : `Saving keeps “${ownName}” as it is.`;
}
