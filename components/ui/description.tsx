import clsx from 'clsx';
import { useMemo, type ReactElement, type ReactNode } from 'react';
import { highlightsOf, type Highlight } from '@/lib/text/highlights';
import { showInvisible } from '@/lib/text/invisible';
import { ExternalLink } from './external-link';

/** A longer text is left plain, since it could need too many elements. */
const MAX_HIGHLIGHTED_LENGTH = 20_000;

/** A text that a model reads, with every character of it. Markdown is styled, and its marks stay. */
export function Description({
  text,
  className,
}: {
  text: string;
  className?: string;
}): ReactElement {
  const content = useMemo(() => {
    const shown = showInvisible(text)
      .replace(/^[\r\n]+/, '')
      .trimEnd();
    return shown.length > MAX_HIGHLIGHTED_LENGTH ? shown : highlightsOf(shown).map(renderPart);
  }, [text]);
  return <p className={clsx('wrap-anywhere whitespace-pre-wrap', className)}>{content}</p>;
}

function renderPart({ text, look, href }: Highlight, index: number): ReactNode {
  switch (look) {
    case 'plain':
      return text;
    case 'strong':
      return <strong key={index}>{text}</strong>;
    case 'code':
      return (
        <code key={index} className="rounded bg-chip font-mono text-[0.92em]">
          {text}
        </code>
      );
    case 'link':
      return (
        <ExternalLink key={index} href={href}>
          {text}
        </ExternalLink>
      );
  }
}
