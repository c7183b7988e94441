import type { ReactElement } from 'react';
import { Badge } from '@/components/ui/badge';
import { Description } from '@/components/ui/description';
import { Hint } from '@/components/ui/hint';
import { Paged } from '@/components/ui/paged';
import { t } from '@/lib/i18n/text';
import { arrayAt, at, stringAt, type Json } from '@/lib/json/value';
import { BlockAnnotations } from './block-frame';
import { ContentBlock, ResourceContents, Unrecognized } from './content-block';

const BLOCKS_PER_PAGE = 50;

/** Shows the result of a tool, a resource or a prompt. */
export function ResultContent({ result }: { result: Json }): ReactElement {
  const description = arrayAt(result, 'messages') && stringAt(result, 'description');
  return (
    <>
      {description && (
        <Description text={description} className="shrink-0 border-b px-3.5 py-2 text-muted" />
      )}
      <Items result={result} />
    </>
  );
}

function Items({ result }: { result: Json }): ReactElement {
  const [content, contents, messages] = ['content', 'contents', 'messages'].map((key) =>
    arrayAt(result, key),
  );
  const items = content ?? contents ?? messages;
  if (!items) return <Unrecognized value={result} what={t`a result with no content`} />;
  if (items.length === 0) return <Hint>{t`The result has no content.`}</Hint>;
  return (
    <Paged items={items} pageSize={BLOCKS_PER_PAGE}>
      {(item, index) => {
        if (content) return <ContentBlock key={index} block={item} />;
        return contents ? (
          <BlockAnnotations key={index} value={at(item, 'annotations')}>
            <ResourceContents contents={item} />
          </BlockAnnotations>
        ) : (
          <Message key={index} message={item} />
        );
      }}
    </Paged>
  );
}

export function Message({ message }: { message: Json }): ReactElement {
  const blocks = [at(message, 'content') ?? null].flat();
  return (
    <article className="flex shrink-0 flex-col not-last:border-b">
      <header className="flex px-3.5 pt-2">
        <Badge>{stringAt(message, 'role') ?? t`no role`}</Badge>
      </header>
      <Paged items={blocks} pageSize={BLOCKS_PER_PAGE}>
        {(block, index) => <ContentBlock key={index} block={block} />}
      </Paged>
    </article>
  );
}
