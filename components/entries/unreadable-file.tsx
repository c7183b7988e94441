import type { ReactElement } from 'react';
import { Callout } from '@/components/ui/callout';
import { localize, t } from '@/lib/i18n/text';

/** Says why the checks file or the evals file cannot be read. */
export function UnreadableFile({
  name,
  fault,
}: {
  name: 'checks' | 'evals';
  fault: string;
}): ReactElement {
  return (
    <Callout
      tone="bad"
      title={
        name === 'checks'
          ? t`The checks file cannot be read. Correct it in your editor.`
          : t`The evals file cannot be read. Correct it in your editor.`
      }
      className="m-2"
    >
      <pre className="code whitespace-pre-wrap">{localize(fault)}</pre>
    </Callout>
  );
}
