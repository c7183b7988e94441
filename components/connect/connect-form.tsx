import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Labelled } from '@/components/ui/labelled';
import type { ConnectionState } from '@/lib/bridge/state';
import { looksLikeConfig } from '@/lib/config/looks-like-config';
import { localize, t } from '@/lib/i18n/text';
import type { ServerSpec } from '@/lib/target/spec';
import { editsIn, formFromSpec, specFromForm, type SpecForm } from '@/lib/target/spec-form';
import { ConnectOptions } from './connect-options';
import { onlyServerIn, PastedConfig } from './pasted-config';
import { SaveControls, type Intent } from './save-controls';
import { TargetPreview, tryTarget } from './target-preview';
import { useSaving } from './use-saving';

interface Props {
  initial: Partial<ServerSpec>;
  /** The saved server that the form edits, if it is not that of `connection`. */
  editedName?: string;
  connection?: ConnectionState;
  /** Connects without saving. */
  onConnect: (spec: ServerSpec) => Promise<void>;
}

export function ConnectForm({ initial, editedName, connection, onConnect }: Props): ReactElement {
  // A field that was not edited follows the connection, whose settings can change elsewhere too.
  const [edits, setEdits] = useState<Partial<SpecForm>>({});
  const start = formFromSpec(initial);
  const form = { ...start, ...edits };
  const setForm = (edited: SpecForm): void => {
    setEdits(editsIn(edited, start));
  };
  const saving = useSaving(editedName, connection);
  const [savedText, setSavedText] = useState<string>();
  const target = tryTarget(form.target);
  // A pasted config is kept apart: the input drops line breaks, which end the config's comments.
  const [pasted, setPasted] = useState<string>();
  const config = looksLikeConfig(form.target) ? form.target : pasted;
  const edit = (spec: ServerSpec): void => {
    setPasted(undefined);
    setForm(formFromSpec(spec));
  };

  const typed = JSON.stringify([edits, pasted, saving.name]);
  const submit = useMutation({
    mutationFn: async (intent: Intent) => {
      const spec = config === undefined ? specFromForm(form, initial) : await onlyServerIn(config);
      if (intent === 'try' || saving.name.trim() === '') await onConnect(spec);
      else await saving.save(spec, { connects: intent === 'connect' });
      if (intent === 'save') setSavedText(typed);
    },
  });
  const isEdited = savedText === undefined ? Object.keys(edits).length > 0 : savedText !== typed;

  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        submit.mutate('connect');
      }}
    >
      <div className="space-y-1.5">
        <div className="flex items-end gap-2">
          <Labelled label={t`Command, file or URL`}>
            <input
              autoFocus
              spellCheck={false}
              autoComplete="off"
              className="control code h-8"
              value={form.target}
              placeholder={pasted === undefined ? undefined : t`The pasted config is below`}
              onChange={(event) => {
                setPasted(undefined);
                setForm({ ...form, target: event.target.value });
              }}
              onPaste={(event) => {
                const text = event.clipboardData.getData('text');
                if (!looksLikeConfig(text)) return;
                event.preventDefault();
                setPasted(text);
                setForm({ ...form, target: '' });
              }}
            />
          </Labelled>
          <Button look="primary" type="submit" className="h-8" disabled={submit.isPending}>
            {t`Connect`}
          </Button>
        </div>
        {config === undefined ? (
          <TargetPreview line={form.target} />
        ) : (
          <PastedConfig text={config} actions={{ edit, connect: onConnect }} />
        )}
      </div>
      {submit.error && <Callout tone="bad" title={localize(submit.error.message)} />}
      {config === undefined && (
        <ConnectOptions
          form={form}
          isUrl={typeof target !== 'string' && target.kind === 'url'}
          onChange={setForm}
        />
      )}

      <SaveControls
        saving={saving}
        target={typeof target === 'string' ? undefined : target}
        isSaved={savedText === typed}
        hasChanges={isEdited || Boolean(connection?.saved?.unsaved.length)}
        isBusy={submit.isPending}
        onSubmit={submit.mutate}
      />
    </form>
  );
}
