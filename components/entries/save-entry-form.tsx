import { useMutation } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { localize, t } from '@/lib/i18n/text';

interface Props {
  noun: 'check' | 'eval';
  /** The file that the entry is saved to. */
  path: string;
  /** Resolves with the entry's name. */
  save: () => Promise<string>;
  /** Receives the entry's name if the entry was saved. */
  onClose: (name?: string) => void;
  children: ReactNode;
}

/** The frame of Save as check and Save as eval. After a failure it stays open, with what was typed. */
export function SaveEntryForm({ noun, path, save, onClose, children }: Props): ReactElement {
  const saving = useMutation({
    mutationFn: save,
    onSuccess: (name) => {
      onClose(name);
    },
  });
  return (
    <form
      className="max-h-[84vh] space-y-3 overflow-auto p-4"
      onSubmit={(event) => {
        event.preventDefault();
        saving.mutate();
      }}
    >
      <h2 className="text-[15px] font-bold">
        {noun === 'check' ? t`Save as check` : t`Save as eval`}
      </h2>
      {children}
      {saving.error && (
        <Callout
          tone="bad"
          title={noun === 'check' ? t`The check was not saved.` : t`The eval was not saved.`}
        >
          <p className="whitespace-pre-wrap">{localize(saving.error.message)}</p>
        </Callout>
      )}
      <div className="flex items-center gap-2">
        <Button look="primary" type="submit" disabled={saving.isPending}>
          {t`Save`}
        </Button>
        <Button
          onClick={() => {
            onClose();
          }}
        >
          {t`Close`}
        </Button>
        <span className="min-w-0 text-xs wrap-anywhere text-muted">{path}</span>
      </div>
    </form>
  );
}
