import clsx from 'clsx';
import { useMemo, type ReactElement } from 'react';
import { differenceOf } from '@/lib/json/difference';
import type { Json } from '@/lib/json/value';
import { excerpt } from '@/lib/text/plain';
import { Hint } from './hint';
import { VirtualRows } from './virtual-rows';

const MAX_LINE_LENGTH = 2000;

export function JsonDifference({ before, after }: { before: Json; after: Json }): ReactElement {
  const lines = useMemo(() => differenceOf(before, after), [before, after]);
  if (!lines) return <Hint>They differ too widely to be compared line by line.</Hint>;
  if (lines.length === 0) return <Hint>Nothing has changed.</Hint>;
  return (
    <VirtualRows
      wide
      className="code my-2"
      count={lines.length}
      rowHeight={20}
      renderRow={(index) => {
        const line = excerpt(lines[index] ?? '', MAX_LINE_LENGTH);
        const Tag = line.startsWith('+') ? 'ins' : line.startsWith('-') ? 'del' : 'div';
        const colors = {
          ins: 'bg-good/10 text-good',
          del: 'bg-bad-wash text-bad',
          div: 'text-muted',
        };
        return (
          <Tag
            key={index}
            className={clsx('block h-5 px-3.5 whitespace-pre no-underline', colors[Tag])}
          >
            {line}
          </Tag>
        );
      }}
    />
  );
}
