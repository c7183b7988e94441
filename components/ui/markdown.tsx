import clsx from 'clsx';
import { lazy, Suspense, type ReactElement } from 'react';
import { showDirectionControls } from '@/lib/text/invisible';

const MarkdownRenderer = lazy(() => import('./markdown-renderer'));

/** Parsing time grows faster than the text, so longer text is shown plain. */
export const MAX_MARKDOWN_LENGTH = 20_000;
const MARKUP = /[*`[|~]|:\/\/|^\s*(?:[-+>#]|\d+\.)|(?:^|\s)_/m;

/** A server's document as Markdown, with its line breaks, and with nothing that can run or load. */
export function Markdown({ text, className }: { text: string; className?: string }): ReactElement {
  const shown = showDirectionControls(text);
  const plain = <div className="whitespace-pre-wrap">{shown}</div>;
  const isWorthParsing = shown.length <= MAX_MARKDOWN_LENGTH && MARKUP.test(shown);
  return (
    <div className={clsx('markdown', className)}>
      {isWorthParsing ? (
        <Suspense fallback={plain}>
          <MarkdownRenderer text={shown} />
        </Suspense>
      ) : (
        plain
      )}
    </div>
  );
}
