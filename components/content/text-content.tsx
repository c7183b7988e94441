import { useMemo, useState, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { DownloadButton } from '@/components/ui/download-button';
import { JsonTree } from '@/components/ui/json-tree';
import { Markdown, MAX_MARKDOWN_LENGTH } from '@/components/ui/markdown';
import { TextView } from '@/components/ui/text-view';
import { localize, t } from '@/lib/i18n/text';
import { readAsSent } from '@/lib/json/sent';
import { fileNameFor } from '@/lib/protocol/file-names';
import { mediaType } from '@/lib/protocol/media';
import { formatCount } from '@/lib/text/units';
import { BlockFrame } from './block-frame';

type View = 'Text' | 'Markdown' | 'JSON';

interface Props {
  text: string;
  uri?: string;
  mimeType?: string;
  /** The blob that the text was decoded from, which is what Download saves. */
  bytes?: Uint8Array<ArrayBuffer>;
}

export function TextContent({ text, uri, mimeType, bytes }: Props): ReactElement {
  const json = useMemo(() => (/^\s*[{[]/.test(text) ? readAsSent(text) : undefined), [text]);
  const richViews: View[] =
    json !== undefined ? ['JSON'] : text.length <= MAX_MARKDOWN_LENGTH ? ['Markdown'] : [];
  const [chosen, choose] = useState<View>();
  const defaultView =
    json !== undefined || mediaType(mimeType) === 'text/markdown' ? richViews[0] : 'Text';
  const view =
    [chosen, defaultView].find(
      (candidate) => candidate === 'Text' || (candidate && richViews.includes(candidate)),
    ) ?? 'Text';

  const tools = (
    <>
      {richViews.length > 0 &&
        ['Text' as const, ...richViews].map((option) => (
          <Button
            key={option}
            look="quiet"
            aria-pressed={option === view}
            className="aria-pressed:font-semibold aria-pressed:text-ink"
            onClick={() => {
              choose(option);
            }}
          >
            {option === 'Text' ? t`Text` : option}
          </Button>
        ))}
      {view !== 'JSON' && <CopyButton text={() => text} />}
      <DownloadButton
        name={fileNameFor(uri, mimeType ?? 'text/plain')}
        content={() => bytes ?? text}
      />
    </>
  );
  return (
    <BlockFrame
      caption={[
        uri,
        mimeType ?? t`text`,
        bytes && t`sent as a blob`,
        localize(formatCount(text.length, 'character')),
      ]}
      tools={tools}
    >
      {view === 'JSON' && <JsonTree label={t`Text as JSON`} value={json ?? null} />}
      {view === 'Markdown' && <Markdown text={text} className="overflow-auto px-3.5 py-2" />}
      {view === 'Text' && <TextView text={text} />}
    </BlockFrame>
  );
}
