import { useQuery } from '@tanstack/react-query';
import { useMemo, type ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { useChecks } from '@/components/state/checks';
import { useEvent, useRequestOfRow } from '@/components/state/trace-queries';
import { Modal } from '@/components/ui/modal';
import { t } from '@/lib/i18n/text';
import { parseJson } from '@/lib/json/text';
import { arrayAt } from '@/lib/json/value';
import { outcomeIn } from '@/lib/protocol/tasks';
import type { CallState } from '@/lib/session/state';
import { SaveCheckForm } from './save-check-form';

interface Props {
  connection: string;
  call: CallState;
  /** Receives the check's name if the check was saved. */
  onClose: (name?: string) => void;
}

export function SaveCheckDialog({
  connection,
  call: { first, last },
  onClose,
}: Props): ReactElement | null {
  const request = useRequestOfRow(connection, first);
  const answer = useEvent(connection, last.answer).data;
  const { id, method } = last;

  const outcome = useMemo(
    () => (answer?.kind === 'frame' ? outcomeIn(answer.raw, { id, method }) : undefined),
    [answer, id, method],
  );
  const rows = { connection, first: first.index, last: last.index };
  const answers = useQuery({
    queryKey: ['answers', rows],
    queryFn: async () => arrayAt(parseJson(await ask('answersOfCall', rows))) ?? [],
  }).data;
  const listing = useChecks();
  if (!request || !outcome || !answers || !listing) return null;
  return (
    <Modal label={t`Save as check`} onClose={onClose}>
      <SaveCheckForm {...{ request, outcome, answers, listing, onClose }} />
    </Modal>
  );
}
