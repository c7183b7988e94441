import clsx from 'clsx';
import type { ReactElement } from 'react';
import { onDemand } from './lazy-view';
import { showDirectionControls } from '@/lib/text/invisible';

const MarkdownRenderer = onDemand(
  async () => (await import('./markdown-renderer')).MarkdownRenderer,
  PlainText,
);

/** For a view whose text comes later, and must then be shown at once. A failure is met again on use. */
export function preloadMarkdown(): void {
  void Promise.allSettled([MarkdownRenderer.load()]);
}

/** Parsing time grows faster than the text, so longer text is shown plain. */
export const MAX_MARKDOWN_LENGTH = 20_000;
const MARKUP = /[*`[|~]|:\/\/|^[^\S\r\n]*(?:[-+>#]|\d+\.)|(?:^|\s)_/m;

/** A server's document as Markdown, with its line breaks, and with nothing that can run or load. */
export function Markdown({ text, className }: { text: string; className?: string }): ReactElement {
  const shown = showDirectionControls(text);
  const isWorthParsing = shown.length <= MAX_MARKDOWN_LENGTH && MARKUP.test(shown);
  return (
    <div className={clsx('markdown', className)}>
      {isWorthParsing ? <MarkdownRenderer text={shown} /> : <PlainText text={shown} />}
    </div>
  );
}

function PlainText({ text }: { text: string }): ReactElement {
  return <div className="whitespace-pre-wrap">{text}</div>;
}
