import { useMutation } from '@tanstack/react-query';
import { useId, type ReactElement } from 'react';
import { DiagnosisView } from '@/components/content/diagnosis-view';
import { ask } from '@/components/state/bridge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Labelled } from '@/components/ui/labelled';
import type { Input } from '@/lib/bridge/contract';
import { localize, t } from '@/lib/i18n/text';
import { plainText } from '@/lib/text/plain';
import { formatCount } from '@/lib/text/units';

interface Props {
  address: Omit<Input<'modelNames'>, 'key'> | undefined;
  typedKey: string;
  name: string;
  onChange: (name: string) => void;
}

/** The model's name, typed or picked from the provider's list, which is fetched only on a click. */
export function NameField({ address, typedKey, name, onChange }: Props): ReactElement {
  const listId = useId();
  const listing = useMutation({
    mutationFn: (asked: Input<'modelNames'>) => ask('modelNames', asked),
    // The cache would keep the typed key.
    gcTime: 0,
  });
  const isCurrent = listing.variables?.baseUrl === address?.baseUrl;
  const { data, error, isPending } = isCurrent ? listing : NOT_ASKED;
  const names = data && 'names' in data ? data.names : [];
  const options = names.map((listed) => (
    <option key={listed} value={listed}>
      {plainText(listed)}
    </option>
  ));
  return (
    <>
      <div className="flex items-end gap-2">
        <Labelled label={t`Model name`}>
          <input
            className="control code w-full"
            list={listId}
            spellCheck={false}
            value={name}
            onChange={({ target }) => {
              onChange(target.value);
            }}
          />
        </Labelled>
        <datalist id={listId}>{options}</datalist>
        {names.length > 0 && (
          <select
            aria-label={t`Listed models`}
            className="control w-32 px-1.5"
            value=""
            onChange={({ target }) => {
              onChange(target.value);
            }}
          >
            <option value="">{localize(formatCount(names.length, 'model'))}…</option>
            {options}
          </select>
        )}
        <Button
          disabled={!address || isPending}
          onClick={() => {
            if (address) listing.mutate({ ...address, key: typedKey.trim() });
          }}
        >
          {isPending ? t`Listing…` : t`List models`}
        </Button>
      </div>
      {data && 'diagnosis' in data && <DiagnosisView diagnosis={data.diagnosis} isBrief />}
      {error && <Callout tone="bad" title={localize(error.message)} />}
    </>
  );
}

const NOT_ASKED = { data: undefined, error: null, isPending: false };
