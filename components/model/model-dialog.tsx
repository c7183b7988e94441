import { useRef, type ReactElement } from 'react';
import { onDemand } from '@/components/ui/lazy-view';
import { Modal } from '@/components/ui/modal';
import { t } from '@/lib/i18n/text';
import type { ModelChoice } from '@/lib/model/choice';

const ModelForm = onDemand(async () => (await import('./model-form')).ModelForm);

interface Props {
  /** Without it, the dialog adds a model. */
  edited?: ModelChoice;
  onClose: () => void;
}

export function ModelDialog({ edited, onClose }: Props): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <Modal ref={dialog} label={t`Set up a model`} onClose={onClose}>
      <ModelForm edited={edited} close={() => dialog.current?.close()} />
    </Modal>
  );
}
