import { useMemo, useState, type ReactElement } from 'react';
import { Callout } from '@/components/ui/callout';
import { DownloadButton } from '@/components/ui/download-button';
import { rich } from '@/components/ui/rich';
import { t } from '@/lib/i18n/text';
import { blobText, encodingOf, isTextType } from '@/lib/protocol/blob-text';
import { fileNameFor } from '@/lib/protocol/file-names';
import { decodeBase64, mediaType } from '@/lib/protocol/media';
import { excerpt } from '@/lib/text/plain';
import { formatBytes } from '@/lib/text/units';
import { BlockFrame } from './block-frame';
import { TextContent } from './text-content';

interface Props {
  base64: string;
  mimeType: string | undefined;
  uri?: string;
  /** The block's `type`, which takes precedence over its MIME type. */
  blockType?: 'image' | 'audio';
}

export function BinaryContent({ base64, mimeType, uri, blockType }: Props): ReactElement {
  const bytes = useMemo(() => decodeBase64(base64), [base64]);
  const text = useMemo(
    () => (bytes && !blockType ? blobText(bytes, mimeType) : undefined),
    [bytes, blockType, mimeType],
  );
  const [unplayable, setUnplayable] = useState<string>();
  const type = mediaType(mimeType) ?? 'application/octet-stream';
  const medium = blockType ?? type.split('/')[0];
  // A data: URL has an opaque origin, so an SVG opened in its own tab cannot access this page.
  const src = useMemo(() => `data:${type};base64,${base64}`, [type, base64]);
  if (!bytes) {
    return (
      <BlockFrame caption={[uri, mimeType]}>
        <Callout tone="bad" title={t`The data is not valid base64.`} className="mx-3.5 my-2">
          <p>
            {rich`It begins ${(<code className="code">{excerpt(base64, 40)}</code>)}. Send the base64 alone, with no data: prefix.`}
          </p>
        </Callout>
      </BlockFrame>
    );
  }
  if (text !== undefined)
    return <TextContent text={text} uri={uri} mimeType={mimeType} bytes={bytes} />;

  const media = {
    src,
    onError: () => {
      setUnplayable(base64);
    },
  };
  return (
    <BlockFrame
      caption={[uri, mimeType ?? t`no MIME type`, formatBytes(bytes.length)]}
      tools={<DownloadButton name={fileNameFor(uri, type)} content={() => bytes} />}
    >
      <div className="min-h-0 overflow-auto px-3.5 py-2">
        {unplayable === base64 ? (
          <p className="text-warn">
            {t`The browser cannot decode this as ${type}. Check the data and its mimeType.`}
          </p>
        ) : medium === 'image' ? (
          <img {...media} alt={t`${type} from the server`} className="max-w-full rounded border" />
        ) : medium === 'audio' ? (
          <audio {...media} controls className="w-full" />
        ) : isTextType(mimeType) ? (
          <p className="text-warn">
            {rich`These bytes are not ${encodingOf(bytes, mimeType)} text. Name their encoding in mimeType, as in ${(<code className="code">{type}; charset=gbk</code>)}, or download them.`}
          </p>
        ) : (
          <p className="text-muted">{t`Binary data. Download it to look inside.`}</p>
        )}
      </div>
    </BlockFrame>
  );
}
