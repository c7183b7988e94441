import { useMemo, type ReactElement } from 'react';
import { showDirectionControls } from '@/lib/text/invisible';
import { rowStarts, rowText } from '@/lib/text/rows';
import { VirtualRows } from './virtual-rows';

const MAX_PLAIN_LENGTH = 50_000;
const ROW_HEIGHT = 20;

/** Shows plain text of any length. Long text is virtualized. */
export function TextView({ text }: { text: string }): ReactElement {
  if (text.length > MAX_PLAIN_LENGTH) return <LongText text={text} />;
  return (
    <pre
      tabIndex={0}
      className="code min-h-0 overflow-auto not-only:not-last:shrink-0 px-3.5 py-2 wrap-anywhere whitespace-pre-wrap"
    >
      {showDirectionControls(text)}
    </pre>
  );
}

function LongText({ text }: { text: string }): ReactElement {
  const starts = useMemo(() => rowStarts(text), [text]);
  return (
    <VirtualRows
      wide
      count={starts.length}
      rowHeight={ROW_HEIGHT}
      className="code px-3.5"
      renderRow={(row) => (
        <div key={row} className="h-5 whitespace-pre">
          {showDirectionControls(rowText(text, starts, row))}
        </div>
      )}
    />
  );
}
