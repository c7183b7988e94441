import type { ReactElement } from 'react';
import { t } from '@/lib/i18n/text';
import { lacksStructuredContent } from '@/lib/intercept/bodies';

export function AnswerAdvice({ body }: { body: string }): ReactElement | null {
  if (!lacksStructuredContent(body)) return null;
  return (
    <p className="text-xs text-muted">
      {t`If the tool has an outputSchema, add structuredContent, or the host may refuse this result.`}
    </p>
  );
}
