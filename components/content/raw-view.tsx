import type { ReactElement } from 'react';
import { CopyButton } from '@/components/ui/copy-button';
import { DownloadButton } from '@/components/ui/download-button';
import { TextView } from '@/components/ui/text-view';
import { t } from '@/lib/i18n/text';
import { decodeBase64 } from '@/lib/protocol/media';
import type { WireText } from '@/lib/trace/events';
import { BlockFrame } from './block-frame';

/** Text exactly as it crossed the wire. */
export function RawView({
  text: { raw, rawBase64 },
  caption,
}: {
  text: WireText;
  caption: string;
}): ReactElement {
  const tools = (
    <>
      <CopyButton text={() => raw} />
      <DownloadButton
        name="raw.txt"
        content={() => (rawBase64 && decodeBase64(rawBase64)) ?? raw}
      />
    </>
  );
  return (
    <BlockFrame
      caption={[caption, rawBase64 && t`not UTF-8: Download has the exact bytes`]}
      tools={tools}
    >
      <TextView text={raw} />
    </BlockFrame>
  );
}
