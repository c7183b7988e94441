import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import type { ServerSpec } from '@/lib/target/spec';
import { formFromSpec, specFromForm } from '@/lib/target/spec-form';
import { ConnectOptions, Labelled } from './connect-options';
import { refreshSavedServers } from './saved-servers';
import { TargetPreview, tryTarget } from './target-preview';

interface Props {
  initial: Partial<ServerSpec>;
  initialName?: string;
  onConnect: (spec: ServerSpec) => Promise<void>;
}

export function ConnectForm({ initial, initialName = '', onConnect }: Props): ReactElement {
  const [form, setForm] = useState(() => formFromSpec(initial));
  const [name, setName] = useState(initialName);
  const target = tryTarget(form.target);

  const submit = useMutation({
    mutationFn: async (intent: 'connect' | 'save') => {
      const isSameTarget = form.target === formFromSpec(initial).target;
      const spec = { ...specFromForm(form), servesAt: isSameTarget ? initial.servesAt : undefined };
      if (name.trim() !== '') await ask('saveServer', { name, spec }).then(refreshSavedServers);
      if (intent === 'connect') await onConnect(spec);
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
        <Labelled label="Command, file or URL">
          <input
            autoFocus
            spellCheck={false}
            autoComplete="off"
            className="control code h-8"
            value={form.target}
            onChange={(event) => {
              setForm({ ...form, target: event.target.value });
            }}
          />
        </Labelled>
        <TargetPreview line={form.target} />
      </div>
      <ConnectOptions
        form={form}
        isUrl={typeof target !== 'string' && target.kind === 'url'}
        onChange={setForm}
      />
      {submit.error && <Callout tone="bad" title={submit.error.message} />}
      <div className="flex items-center gap-2">
        <Button look="primary" type="submit" disabled={submit.isPending}>
          Connect
        </Button>
        <input
          aria-label="Save as"
          className="control ml-auto w-48"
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
          {submit.isSuccess && submit.variables === 'save' ? 'Saved' : 'Save'}
        </Button>
      </div>
    </form>
  );
}
