import type { ReactElement } from 'react';
import { useConnection } from '@/components/state/connections';
import { useEvals } from '@/components/state/evals';
import { Modal } from '@/components/ui/modal';
import type { ChatSetup } from '@/lib/bridge/chat-contract';
import type { ChatItem } from '@/lib/chat/state';
import { t } from '@/lib/i18n/text';
import { SaveEvalForm } from './save-eval-form';

interface Props {
  connection: string;
  items: ChatItem[];
  setup: ChatSetup | undefined;
  /** Receives the case's name if the case was saved. */
  onClose: (name?: string) => void;
}

export function SaveEvalDialog({
  connection: id,
  items,
  setup,
  onClose,
}: Props): ReactElement | null {
  const connection = useConnection(id);
  const listing = useEvals();
  if (!connection || !listing) return null;
  return (
    <Modal label={t`Save as eval`} onClose={onClose}>
      <SaveEvalForm {...{ connection, items, setup, listing, onClose }} />
    </Modal>
  );
}
