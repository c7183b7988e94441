import type { ReactElement } from 'react';
import { Modal } from '@/components/ui/modal';
import type { ModelChoice } from '@/lib/model/choice';

export function ModelDialog({
  onClose,
}: {
  edited?: ModelChoice;
  onClose: () => void;
}): ReactElement {
  return (
    <Modal label="Set up a model" onClose={onClose}>
      <p className="p-3.5">Start mcp-inspect with --model PROVIDER/NAME.</p>
    </Modal>
  );
}
