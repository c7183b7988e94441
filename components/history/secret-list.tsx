import type { ReactElement } from 'react';
import { Checkbox } from '@/components/ui/checkbox';
import type { ExportReview } from '@/lib/bridge/export';
import { localize, t } from '@/lib/i18n/text';
import { excerpt } from '@/lib/text/plain';
import { formatCount } from '@/lib/text/units';

const SHOWN_LENGTH = 120;

interface Props extends ExportReview {
  released: string[];
  onChange: (value: string, isMasked: boolean) => void;
}

export function SecretList({ secrets, unlisted, released, onChange }: Props): ReactElement {
  if (secrets.length === 0)
    return <p>{t`No secret was found. Add any value that must not be shared.`}</p>;
  return (
    <>
      <p>{t`Each ticked value becomes ***. Untick a value that is no secret.`}</p>
      <ul aria-label={t`Secrets`} className="max-h-[40vh] divide-y overflow-auto rounded-md border">
        {secrets.map(({ value, reason, masked, kept }) => (
          <li key={value} className="px-2.5 py-1">
            <Checkbox
              checked={!released.includes(value)}
              onChange={(isMasked) => {
                onChange(value, isMasked);
              }}
            >
              <bdi className="code min-w-0 flex-1 truncate">{excerpt(value, SHOWN_LENGTH)}</bdi>
              <span className="max-w-1/2 text-right text-xs wrap-anywhere text-muted">
                <bdi>{localize(reason)}</bdi> · {localize(formatCount(masked, 'place'))}
              </span>
            </Checkbox>
            {kept > 0 && (
              <p className="text-xs text-warn">
                {t`It stays in ${formatCount(kept, 'place')}, as part of a name, a key, an id or a schema.`}
              </p>
            )}
          </li>
        ))}
      </ul>
      {unlisted > 0 && (
        <p className="text-muted">
          {t`${formatCount(unlisted, 'more value')} will be masked too.`}
        </p>
      )}
    </>
  );
}
