import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { useCopy } from '@/components/ui/copy-button';
import { Modal } from '@/components/ui/modal';
import type { Input } from '@/lib/bridge/contract';
import { hostNamed, HOSTS } from '@/lib/config/hosts';
import type { ConfigValue } from '@/lib/copy/left-out';
import { localize, t } from '@/lib/i18n/text';

interface Props {
  connection: string;
  /** The host whose config the server came from. */
  host: string | undefined;
}

export function CopyConfig(props: Props): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => {
    setOpen(false);
  };
  return (
    <>
      <Button
        onClick={() => {
          setOpen(true);
        }}
      >
        {t`Copy as config…`}
      </Button>
      {isOpen && (
        <Modal label={t`Copy as config`} onClose={close}>
          <EntryForHost {...props} onClose={close} />
        </Modal>
      )}
    </>
  );
}

function EntryForHost({
  connection,
  host,
  onClose,
}: Props & { onClose: () => void }): ReactElement {
  const [input, setInput] = useState<Input<'hostEntry'>>({
    connection,
    host: host ?? HOSTS[0]?.name ?? '',
    isTapped: false,
  });
  const [outcome, copy] = useCopy();
  const {
    data: entry,
    error,
    isPlaceholderData,
  } = useQuery({
    queryKey: ['host entry', input],
    queryFn: () => ask('hostEntry', input),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const file = hostNamed(input.host)
    ?.files[0]?.replace(/^APP\/|^\.\//, '')
    .replace(/^XDG/, '~/.config');
  return (
    <div className="space-y-3 p-4">
      <h2 className="text-[15px] font-bold">{t`Copy as config`}</h2>
      <div className="flex items-center gap-4">
        <select
          aria-label={t`Host`}
          className="control w-44"
          value={input.host}
          onChange={({ target }) => {
            setInput({ ...input, host: target.value });
          }}
        >
          {HOSTS.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <Checkbox
          checked={input.isTapped}
          onChange={(isTapped) => {
            setInput({ ...input, isTapped, reloads: false });
          }}
        >
          {t`Through the tap, to see its traffic under Traces`}
        </Checkbox>
      </div>
      {entry?.canReload && (
        <Checkbox
          checked={input.reloads ?? false}
          onChange={(reloads) => {
            setInput({ ...input, reloads, isTapped: input.isTapped || reloads });
          }}
        >
          {t`Reload on save, while the host stays connected`}
        </Checkbox>
      )}
      {entry?.keepsFolder !== undefined && (
        <Checkbox
          checked={input.keepsFolder ?? entry.keepsFolder}
          onChange={(keepsFolder) => {
            setInput({ ...input, keepsFolder });
          }}
        >
          {t`Start it in the same folder as here`}
        </Checkbox>
      )}
      {entry?.text && (
        <pre
          tabIndex={0}
          className="code max-h-[40vh] overflow-auto rounded-md border bg-shade px-2.5 py-1.5"
        >
          {entry.text}
        </pre>
      )}
      {entry?.text && entry.values && entry.values.length > 0 && (
        <fieldset className="flex max-h-[15vh] flex-wrap gap-x-4 overflow-auto">
          <legend className="text-xs text-muted">{t`Leave out`}</legend>
          {entry.values.map((value) => (
            <Checkbox
              key={value.id}
              checked={input.leftOut?.[value.id] ?? value.isLeftOut}
              onChange={(checked) => {
                setInput({ ...input, leftOut: { ...input.leftOut, [value.id]: checked } });
              }}
            >
              {labelOf(value)}
            </Checkbox>
          ))}
        </fieldset>
      )}
      {[...(error ? [error.message] : []), ...(entry?.notes ?? [])].map((note) => (
        <p key={note} className="wrap-anywhere text-warn">
          {localize(note)}
        </p>
      ))}
      <div className="flex items-center gap-2">
        <Button
          look="primary"
          disabled={!entry?.text || isPlaceholderData}
          onClick={() => {
            copy(entry?.text ?? '');
          }}
        >
          {outcome ?? t`Copy`}
        </Button>
        <Button onClick={onClose}>{t`Close`}</Button>
        <span className="min-w-0 text-xs wrap-anywhere text-muted">
          {file ? t`Add it to ${file}` : t`Paste it in its MCP settings`}
        </span>
      </div>
    </div>
  );
}

function labelOf({ kind, name }: ConfigValue): string {
  if (kind === 'Variable') return t`Variable ${name}`;
  if (kind === 'Argument') return t`Argument ${name}`;
  return kind === 'Header' ? t`Header ${name}` : kind;
}
