import type { ReactElement } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { ExternalLink } from './external-link';

const COMPONENTS: Components = {
  a: ({ href, children }) => <ExternalLink href={href}>{children}</ExternalLink>,
  // Loading an image would tell its host that the user is looking, so it becomes a link.
  img: ({ src, alt }) => (
    <ExternalLink href={typeof src === 'string' ? src : undefined}>
      [image{alt && `: ${alt}`}]
    </ExternalLink>
  ),
};

/** Raw HTML is shown as text, which is react-markdown's way unless it is told otherwise. */
export default function MarkdownRenderer({ text }: { text: string }): ReactElement {
  return (
    <ReactMarkdown remarkPlugins={[[remarkGfm, { singleTilde: false }]]} components={COMPONENTS}>
      {text}
    </ReactMarkdown>
  );
}
