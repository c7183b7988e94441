import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { useModelKey } from '@/components/state/models';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Labelled } from '@/components/ui/labelled';
import { localize, msg, t } from '@/lib/i18n/text';
import { API_KINDS, TOOL_STYLES, type ApiKind, type ToolStyle } from '@/lib/model/api';
import { APIS } from '@/lib/model/apis';
import { readBaseUrl } from '@/lib/model/base-url';
import type { ModelChoice } from '@/lib/model/choice';
import { providerAt, PROVIDERS } from '@/lib/model/providers';
import { KeyField, NO_KEY } from './key-field';
import { NameField } from './name-field';
import { TOOL_STYLE_TITLES } from './tool-styles';

const BLANK: ModelChoice = { baseUrl: '', api: 'chat-completions', name: '', toolStyle: 'native' };

interface Props {
  edited: ModelChoice | undefined;
  close: () => void;
}

export function ModelForm({ edited, close }: Props): ReactElement {
  const [draft, setDraft] = useState(edited ?? BLANK);
  const [typed, setTyped] = useState(NO_KEY);
  const { baseUrl } = readBaseUrl(draft.baseUrl) ?? {};
  const provider = providerAt(draft.baseUrl);
  const keyState = useModelKey(baseUrl);
  const action = useMutation({ mutationFn: (act: () => Promise<void>) => act(), onSuccess: close });

  function change(part: Partial<ModelChoice>): void {
    // A key that was typed for one provider must not go to the next.
    if (providerAt(part.baseUrl ?? draft.baseUrl) !== provider && draft.baseUrl) setTyped(NO_KEY);
    setDraft({ ...draft, ...part });
    action.reset();
  }

  async function save(): Promise<void> {
    const [name, key] = [draft.name.trim(), typed.key.trim()];
    if (baseUrl === undefined)
      throw new Error(
        msg`Choose a provider, or enter an address such as http://localhost:8080/v1.`,
      );
    if (!name) throw new Error(msg`Type the model's name, or choose it with List models.`);
    if (provider && !provider.isLocal && !key && keyState && keyState.from === undefined)
      throw new Error(msg`${provider.title} needs a key. Paste it into Key.`);
    if (key) await ask('setModelKey', { baseUrl, key, isStored: typed.isStored });
    await ask('chooseModel', { choice: { ...draft, baseUrl, name }, replaces: edited });
  }

  return (
    <form
      className="space-y-2.5 p-3.5"
      onSubmit={(event) => {
        event.preventDefault();
        // The picker may stand in another form.
        event.stopPropagation();
        action.mutate(save);
      }}
    >
      <h2 className="font-semibold">{t`Set up a model`}</h2>
      <div className="flex gap-2">
        <div className="w-48 shrink-0">
          <Labelled label={t`Provider`}>
            <select
              autoFocus
              className="control w-full px-1.5"
              value={provider?.id ?? ''}
              onChange={({ target }) => {
                const { baseUrl, api } = PROVIDERS.find(({ id }) => id === target.value) ?? BLANK;
                change({ baseUrl, api, name: '' });
              }}
            >
              <option value="">{draft.baseUrl ? t`Another address` : t`Choose…`}</option>
              {PROVIDERS.map(({ id, title }) => (
                <option key={id} value={id}>
                  {localize(title)}
                </option>
              ))}
            </select>
          </Labelled>
        </div>
        <Labelled label={t`Address`}>
          <input
            className="control code w-full"
            placeholder={t`or any other, as http://localhost:8080/v1`}
            spellCheck={false}
            value={draft.baseUrl}
            onChange={({ target: { value } }) => {
              const api =
                readBaseUrl(value)?.api ?? (provider ? undefined : providerAt(value)?.api);
              change({ baseUrl: value, api: api ?? draft.api });
            }}
          />
        </Labelled>
      </div>
      <KeyField
        baseUrl={baseUrl}
        state={keyState}
        typed={typed}
        onChange={(entered) => {
          setTyped(entered);
          action.reset();
        }}
      />
      <NameField
        address={baseUrl === undefined ? undefined : { baseUrl, api: draft.api }}
        typedKey={typed.key}
        name={draft.name}
        onChange={(name) => {
          change({ name });
        }}
      />
      <div className="flex gap-2">
        <Labelled label={t`API`}>
          <select
            className="control w-full px-1.5"
            value={draft.api}
            onChange={({ target }) => {
              change({ api: target.value as ApiKind });
            }}
          >
            {API_KINDS.map((api) => (
              <option key={api} value={api}>
                {APIS[api].title}
              </option>
            ))}
          </select>
        </Labelled>
        <Labelled label={t`Tool style`}>
          <select
            className="control w-full px-1.5"
            value={draft.toolStyle}
            onChange={({ target }) => {
              change({ toolStyle: target.value as ToolStyle });
            }}
          >
            {TOOL_STYLES.map((style) => (
              <option key={style} value={style}>
                {localize(TOOL_STYLE_TITLES[style])}
              </option>
            ))}
          </select>
        </Labelled>
      </div>
      {action.error && <Callout tone="bad" title={localize(action.error.message)} />}
      <fieldset disabled={action.isPending} className="flex gap-2 pt-1">
        <Button type="submit" look="primary">
          {t`Use this model`}
        </Button>
        <Button onClick={close}>{t`Cancel`}</Button>
        {edited && (
          <Button
            className="ml-auto"
            onClick={() => {
              action.mutate(() => ask('removeModel', { choice: edited }));
            }}
          >
            {t`Remove from the list`}
          </Button>
        )}
      </fieldset>
    </form>
  );
}
