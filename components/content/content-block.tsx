import type { ReactElement } from 'react';
import { JsonTree } from '@/components/ui/json-tree';
import { t } from '@/lib/i18n/text';
import { at, stringAt, type Json } from '@/lib/json/value';
import { BinaryContent } from './binary-content';
import { BlockAnnotations, BlockFrame } from './block-frame';
import { ResourceLink } from './resource-link';
import { TextContent } from './text-content';

export function ContentBlock({ block }: { block: Json }): ReactElement {
  return (
    <BlockAnnotations value={at(block, 'annotations') ?? at(block, 'resource', 'annotations')}>
      <BlockBody block={block} />
    </BlockAnnotations>
  );
}

function BlockBody({ block }: { block: Json }): ReactElement {
  const [type, text, data, uri] = ['type', 'text', 'data', 'uri'].map((key) =>
    stringAt(block, key),
  );
  const resource = at(block, 'resource');
  if (type === 'text' && text !== undefined) return <TextContent text={text} />;
  if ((type === 'image' || type === 'audio') && data !== undefined) {
    return <BinaryContent base64={data} mimeType={stringAt(block, 'mimeType')} blockType={type} />;
  }
  if (type === 'resource' && resource !== undefined)
    return <ResourceContents contents={resource} />;
  if (type === 'resource_link' && uri !== undefined) return <ResourceLink link={block} uri={uri} />;
  return (
    <Unrecognized
      value={block}
      what={type === undefined ? t`a block with no type` : t`a block of type "${type}"`}
    />
  );
}

export function ResourceContents({ contents }: { contents: Json }): ReactElement {
  const [uri, mimeType, text, blob] = ['uri', 'mimeType', 'text', 'blob'].map((key) =>
    stringAt(contents, key),
  );
  if (text !== undefined) return <TextContent text={text} uri={uri} mimeType={mimeType} />;
  if (blob !== undefined) return <BinaryContent base64={blob} uri={uri} mimeType={mimeType} />;
  return <Unrecognized value={contents} what={t`a resource with neither text nor blob`} />;
}

export function Unrecognized({ value, what }: { value: Json; what: string }): ReactElement {
  return (
    <BlockFrame caption={[what, t`shown as JSON`]}>
      <JsonTree label={what} value={value} />
    </BlockFrame>
  );
}
