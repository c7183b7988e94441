import { useState, type ReactElement } from 'react';
import { useModels } from '@/components/state/models';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Hint } from '@/components/ui/hint';
import { rich } from '@/components/ui/rich';
import { localize, t } from '@/lib/i18n/text';
import { ModelDialog } from './model-dialog';

/** Fills a pane that needs a model while there is none. It is empty until that is known. */
export function NoModel(): ReactElement {
  const { isLoading, fault } = useModels();
  const [isOpen, setOpen] = useState(false);
  if (isLoading) return <div className="flex-1" />;
  return (
    <>
      <Hint>
        <p className="font-semibold text-ink">
          {t`No model is set. There are three ways to get one:`}
        </p>
        <ul className="space-y-1 text-left text-wrap">
          <li>
            {t`With a key: choose DeepSeek, Qwen, OpenAI or another provider, and paste its key.`}
          </li>
          <li>
            {rich`With no key: install Ollama, run ${(<code className="code">ollama pull qwen3</code>)}, and choose Ollama.`}
          </li>
          <li>
            {rich`From the command line: add ${(<code className="code">--model PROVIDER/NAME</code>)}, or ${(<code className="code">--base-url URL --model NAME</code>)}.`}
          </li>
        </ul>
        <Button look="primary" onClick={setOpen.bind(null, true)}>
          {t`Set up a model…`}
        </Button>
        {fault && <Callout tone="warn" title={localize(fault)} />}
      </Hint>
      {isOpen && <ModelDialog onClose={setOpen.bind(null, false)} />}
    </>
  );
}
