import { useMemo, type ReactElement } from 'react';
import { Markdown, MAX_MARKDOWN_LENGTH } from '@/components/ui/markdown';
import { TextView } from '@/components/ui/text-view';
import { t, tAs } from '@/lib/i18n/text';
import { splitFrontMatter } from '@/lib/skills/split-front-matter';
import { markdownBlocks } from '@/lib/text/markdown-blocks';

/** Longer text is shown plain, so that the page stays quick. */
const MAX_RENDERED_LENGTH = 100_000;

/** The instructions of a SKILL.md, without its front matter. */
export function SkillMarkdown({ text }: { text: string }): ReactElement {
  const body = useMemo(
    () => (splitFrontMatter(text)?.body ?? text).replaceAll('\r\n', '\n'),
    [text],
  );
  if (body.trim() === '')
    return (
      <p className="px-3.5 py-2 text-muted">{t`SKILL.md has no text after its front matter.`}</p>
    );
  if (body.length > MAX_RENDERED_LENGTH) return <TextView text={body} />;
  const parts = body.length > MAX_MARKDOWN_LENGTH ? markdownBlocks(body) : [body];
  return (
    <article aria-label={tAs('skill')`Instructions`} className="shrink-0 space-y-2 px-3.5 py-2">
      {parts.map((part, index) => (
        <Markdown key={index} text={part} />
      ))}
    </article>
  );
}
