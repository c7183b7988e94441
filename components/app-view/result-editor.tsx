import { useState, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { FaultLine } from '@/components/ui/fault-line';
import { JsonEditor } from '@/components/ui/json-editor';
import { Modal } from '@/components/ui/modal';
import { t } from '@/lib/i18n/text';
import { readObjectText } from '@/lib/json/object-text';
import { stringifyJson } from '@/lib/json/text';
import type { Json, JsonObject } from '@/lib/json/value';

export function ResultEditor({
  result,
  onClose,
}: {
  result: Json;
  onClose: (edited?: JsonObject) => void;
}): ReactElement {
  const [text, setText] = useState(() => stringifyJson(result, 2));
  const { object, fault } = readObjectText(text);

  return (
    <Modal label={t`Edit the view’s result`} onClose={onClose}>
      <p className="border-b px-3.5 py-2 text-muted">
        {t`The view is given this as the tool’s result. The tool is not called.`}
      </p>
      <div className="flex h-[50vh] flex-col">
        <JsonEditor label={t`Result as JSON`} text={text} onChange={setText} />
      </div>
      <div className="flex items-center gap-2 border-t px-3.5 py-2">
        <Button
          look="primary"
          disabled={!object}
          onClick={() => {
            onClose(object);
          }}
        >
          {t`Give to the view`}
        </Button>
        <Button
          onClick={() => {
            onClose();
          }}
        >{t`Cancel`}</Button>
        <FaultLine fault={fault} />
      </div>
    </Modal>
  );
}
