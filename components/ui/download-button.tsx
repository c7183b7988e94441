import type { ReactElement } from 'react';
import { t } from '@/lib/i18n/text';
import { Button } from './button';

const URL_LIFETIME_MS = 60_000;

export function DownloadButton({
  name,
  content,
}: {
  name: string;
  content: () => BlobPart;
}): ReactElement {
  return (
    <Button
      look="quiet"
      onClick={() => {
        download(name, content());
      }}
    >
      {t`Download`}
    </Button>
  );
}

export function download(name: string, content: BlobPart): void {
  // With its real type, a blob of HTML or SVG could be opened as a page of our origin.
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, URL_LIFETIME_MS);
}
