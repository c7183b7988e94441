import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { showSuccess } from '@/components/state/notices';
import { exportTrace } from '@/components/state/traces';
import { Button } from '@/components/ui/button';
import { download } from '@/components/ui/download-button';
import { Modal } from '@/components/ui/modal';
import { localize, msg, t } from '@/lib/i18n/text';
import { formatCount } from '@/lib/text/units';
import { SecretList } from './secret-list';

const FILE_NAME = 'trace.jsonl';

interface Props {
  connection: string;
  filter: string;
  onClose: () => void;
}

/** Lists what an export will mask, and saves it with the user's corrections. */
export function ExportDialog({ connection, filter, onClose }: Props): ReactElement {
  const [added, setAdded] = useState<string[]>([]);
  const [released, setReleased] = useState<string[]>([]);
  const [typed, setTyped] = useState('');
  const review = useQuery({
    queryKey: ['export review', connection, filter, added],
    queryFn: () => ask('reviewExport', { connection, filter, added }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const value = typed.trim();
  const saving = useMutation({
    mutationFn: () => {
      // A value that was typed but not yet added is meant to be masked too.
      const masked = [...added.filter((one) => !released.includes(one)), ...(value ? [value] : [])];
      return exportTrace(connection, { filter, added: masked, released });
    },
    onSuccess({ file, events, masked }) {
      download(FILE_NAME, file);
      showSuccess(
        msg`Exported ${formatCount(events, 'event')}, with ${formatCount(masked, 'secret')} masked. Read it before you share it.`,
      );
      onClose();
    },
  });
  const setMasked = (secret: string, isMasked: boolean): void => {
    setReleased([...released.filter((other) => other !== secret), ...(isMasked ? [] : [secret])]);
  };
  const error = review.error ?? saving.error;
  return (
    <Modal label={t`Export`} onClose={onClose}>
      <div className="space-y-3 p-4">
        <h2 className="text-[15px] font-bold">
          {filter === '' ? t`Export the whole trace` : t`Export the filtered rows`}
        </h2>
        {review.data && <SecretList {...review.data} released={released} onChange={setMasked} />}
        {review.isFetching && <p className="text-muted">{t`Looking for secrets…`}</p>}
        <form
          className="flex gap-2"
          onSubmit={(event) => {
            event.preventDefault();
            if (value === '') return;
            setAdded([...new Set([...added, value])]);
            setMasked(value, true);
            setTyped('');
          }}
        >
          <input
            aria-label={t`Another value to mask`}
            placeholder={t`Another value to mask`}
            className="control code min-w-0 flex-1"
            autoComplete="off"
            spellCheck={false}
            value={typed}
            onChange={({ target }) => {
              setTyped(target.value);
            }}
          />
          <Button type="submit" disabled={value === ''}>
            {t`Add`}
          </Button>
        </form>
        {error && (
          <p role="alert" className="wrap-anywhere text-warn">
            {localize(error.message)}
          </p>
        )}
        <div className="flex items-center gap-2">
          <Button
            look="primary"
            disabled={!review.data || saving.isPending}
            onClick={() => {
              saving.mutate();
            }}
          >
            {saving.isPending ? t`Saving…` : t`Save`}
          </Button>
          <Button onClick={onClose}>{t`Close`}</Button>
        </div>
      </div>
    </Modal>
  );
}
