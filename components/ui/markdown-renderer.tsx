import type { Nodes } from 'mdast';
import type { ReactElement } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { t } from '@/lib/i18n/text';
import { ExternalLink } from './external-link';

const COMPONENTS: Components = {
  a: ({ href, children }) => <ExternalLink href={href}>{children}</ExternalLink>,
  // Loading an image would tell its host that the user is looking, so it becomes a link.
  img: ({ src, alt }) => (
    <ExternalLink href={typeof src === 'string' ? src : undefined}>
      {alt ? t`[image: ${alt}]` : t`[image]`}
    </ExternalLink>
  ),
};

/** react-markdown shows raw HTML as text by default, so a server cannot inject markup. */
export function MarkdownRenderer({ text }: { text: string }): ReactElement {
  return (
    <ReactMarkdown
      remarkPlugins={[[remarkGfm, { singleTilde: false }], () => keepTechnicalText(text)]}
      components={COMPONENTS}
    >
      {text}
    </ReactMarkdown>
  );
}

/** In a server's text, `1*2*3`, `__init__` and indentation are meant as typed. */
function keepTechnicalText(source: string): (node: Nodes) => void {
  return function visit(parent) {
    if (!('children' in parent)) return;
    for (const node of parent.children) {
      const [start = 0, end = 0] = [node.position?.start.offset, node.position?.end.offset];
      const typed = source.slice(start, end);
      const isMarked = node.type === 'emphasis' || node.type === 'strong';
      if (isMarked && (/^__\w+__$/.test(typed) || /\w/.test(source.charAt(start - 1)))) {
        Object.assign(node, { type: 'text', value: typed, children: undefined });
      } else if (node.type === 'text' && node.value === typed.replace(/\n +/g, '\n')) {
        // Ordinary spaces would be trimmed from the start of each line.
        node.value = typed.replace(/(?<=\n) +/g, (indent) => '\u00a0'.repeat(indent.length));
      } else {
        visit(node);
      }
    }
  };
}
