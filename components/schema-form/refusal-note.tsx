import type { ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { rich } from '@/components/ui/rich';
import { t } from '@/lib/i18n/text';
import { fieldName } from './control-attributes';
import type { BrokenFields } from './form-context';

/** Says which field kept the form from being sent. */
export function RefusalNote({ broken }: { broken: BrokenFields }): ReactElement | null {
  const [first] = broken.fields;
  if (!first || !broken.wasRefused) return null;
  return (
    <Callout
      tone="bad"
      title={t`Nothing was sent, because ${fieldName(first.path)} is not valid JSON.`}
      className="mb-1"
    >
      <p>
        {rich`Correct it, or ${(
          <Button
            look="link"
            onClick={() => {
              broken.set(first.path, undefined);
            }}
          >
            {t`go back to its last valid value`}
          </Button>
        )}.`}
      </p>
    </Callout>
  );
}
