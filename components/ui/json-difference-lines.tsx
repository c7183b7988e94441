import clsx from 'clsx';
import { useMemo, type ReactElement } from 'react';
import { t } from '@/lib/i18n/text';
import { diffLines } from '@/lib/json/difference';
import type { Json } from '@/lib/json/value';
import { excerpt } from '@/lib/text/plain';
import { Hint } from './hint';
import { Paged } from './paged';

const MAX_LINE_LENGTH = 2000;
const LINES_PER_PAGE = 500;
const COLORS = { ins: 'bg-good/10 text-good', del: 'bg-bad-wash text-bad', div: 'text-muted' };

interface DifferenceProps {
  before: Json;
  after: Json;
}

export function JsonDifferenceLines({ before, after }: DifferenceProps): ReactElement {
  const lines = useMemo(() => diffLines(before, after), [before, after]);
  if (!lines) return <Hint>{t`The two values differ too much to be compared line by line.`}</Hint>;
  if (lines.length === 0) return <Hint>{t`Nothing has changed.`}</Hint>;
  return (
    <div tabIndex={0} className="code min-h-0 overflow-auto py-2">
      <Paged items={lines} pageSize={LINES_PER_PAGE}>
        {(line, index) => {
          const Tag = line.startsWith('+') ? 'ins' : line.startsWith('-') ? 'del' : 'div';
          return (
            <Tag
              key={index}
              className={clsx(
                'block px-3.5 wrap-anywhere whitespace-pre-wrap no-underline',
                COLORS[Tag],
              )}
            >
              {excerpt(line, MAX_LINE_LENGTH)}
            </Tag>
          );
        }}
      </Paged>
    </div>
  );
}
