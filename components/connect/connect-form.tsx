import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Labelled } from '@/components/ui/labelled';
import { looksLikeConfig } from '@/lib/config/looks-like-config';
import type { ServerSpec } from '@/lib/target/spec';
import { editsIn, formFromSpec, specFromForm, type SpecForm } from '@/lib/target/spec-form';
import { ConnectOptions } from './connect-options';
import { onlyServerIn, PastedConfig } from './pasted-config';
import { refreshSavedServers } from './saved-servers';
import { TargetPreview, tryTarget } from './target-preview';

interface Props {
  initial: Partial<ServerSpec>;
  initialName?: string;
  onConnect: (spec: ServerSpec) => Promise<void>;
}

export function ConnectForm({ initial, initialName = '', onConnect }: Props): ReactElement {
  // A field that was not edited follows the connection, whose settings can change elsewhere too.
  const [edits, setEdits] = useState<Partial<SpecForm>>({});
  const start = formFromSpec(initial);
  const form = { ...start, ...edits };
  const setForm = (edited: SpecForm): void => {
    setEdits(editsIn(edited, start));
  };
  const [name, setName] = useState(initialName);
  const target = tryTarget(form.target);
  // A pasted config is kept apart: the input drops line breaks, which end the config's comments.
  const [pasted, setPasted] = useState<string>();
  const config = looksLikeConfig(form.target) ? form.target : pasted;
  const edit = (spec: ServerSpec): void => {
    setPasted(undefined);
    setForm(formFromSpec(spec));
  };

  const [savedAs, setSavedAs] = useState(initialName);
  const save = async (key: string, spec: ServerSpec): Promise<void> => {
    const isTaken =
      key !== savedAs && (await ask('savedServers', {})).some((saved) => saved.name === key);
    if (isTaken && !confirm(`Replace the saved server “${key}”?`))
      throw new Error(`“${key}” was kept as it is. Save under another name.`);
    await ask('saveServer', { name: key, spec });
    setSavedAs(key);
    await refreshSavedServers();
  };

  const typed = JSON.stringify([form, pasted, name]);
  const submit = useMutation({
    mutationFn: async (intent: 'connect' | 'save') => {
      const spec = config === undefined ? specFromForm(form, initial) : await onlyServerIn(config);
      if (name.trim() !== '') await save(name.trim(), spec);
      if (intent === 'connect') await onConnect(spec);
      return typed;
    },
  });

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
          <Labelled label="Command, file or URL">
            <input
              autoFocus
              spellCheck={false}
              autoComplete="off"
              className="control code h-8"
              value={form.target}
              placeholder={pasted === undefined ? undefined : 'The pasted config is below'}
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
            Connect
          </Button>
        </div>
        {config === undefined ? (
          <TargetPreview line={form.target} />
        ) : (
          <PastedConfig text={config} actions={{ Edit: edit, Connect: onConnect }} />
        )}
      </div>
      {submit.error && <Callout tone="bad" title={submit.error.message} />}
      {config === undefined && (
        <ConnectOptions
          form={form}
          isUrl={typeof target !== 'string' && target.kind === 'url'}
          onChange={setForm}
        />
      )}

      <div className="flex items-center gap-2">
        <input
          aria-label="Save as"
          className="control w-48"
          placeholder="Save as… (optional)"
          value={name}
          onChange={(event) => {
            setName(event.target.value);
          }}
        />
        <Button
          disabled={name.trim() === ''}
          onClick={() => {
            submit.mutate('save');
          }}
        >
          {submit.data === typed && submit.variables === 'save' ? 'Saved' : 'Save'}
        </Button>
      </div>
    </form>
  );
}
