import { useMemo, type ReactElement } from 'react';
import { JsonTree } from '@/components/ui/json-tree';
import { t } from '@/lib/i18n/text';
import { readValidAsSent } from '@/lib/json/sent';
import { memberAt } from '@/lib/json/tree';
import type { Json, JsonPath } from '@/lib/json/value';

interface Props {
  /** The text of the frame from which `parsed` was read. */
  raw: string;
  /** Shown if the frame is a batch, in which the result has no fixed place. */
  parsed: Json;
  marks: JsonPath[];
}

export function StructuredContent({ raw, parsed, marks }: Props): ReactElement {
  const sent = useMemo(() => {
    const result = memberAt(readValidAsSent(raw), 'result');
    // A finished task holds the call's result inside its own.
    return (
      memberAt(result, 'structuredContent') ??
      memberAt(memberAt(result, 'result'), 'structuredContent')
    );
  }, [raw]);
  return <JsonTree label={t`Structured content`} value={sent ?? parsed} marks={marks} />;
}
