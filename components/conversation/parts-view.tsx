import { useState, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { TextView } from '@/components/ui/text-view';
import { t } from '@/lib/i18n/text';
import type { Part } from '@/lib/model/api';
import { dataUrlOf } from '@/lib/model/writing';
import { showDirectionControls } from '@/lib/text/invisible';
import { formatCount } from '@/lib/text/units';

/** At most six lines, and 600 characters of each. */
const PREVIEW = /^(?:.{0,600}\r?\n){0,5}.{0,600}/u;
const MAX_PREVIEW_LENGTH = 800;

/** Texts and images, as a model is given them. */
export function PartsView({ parts }: { parts: Part[] }): ReactElement[] {
  return parts.map((part, index) =>
    part.type === 'text' ? (
      <FoldedText key={index} text={part.text} />
    ) : (
      <img
        key={index}
        src={dataUrlOf(part)}
        alt={part.mimeType}
        className="my-1 max-h-48 max-w-full rounded border"
      />
    ),
  );
}

/** Shows the start of a long text, and the whole of it on request. */
export function FoldedText({ text }: { text: string }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const start = PREVIEW.exec(text.slice(0, MAX_PREVIEW_LENGTH))?.[0] ?? '';
  const isLong = start.length < text.trimEnd().length;
  return (
    <div className="min-w-0">
      {isOpen ? (
        <div className="-mx-2.5 flex h-64 flex-col">
          <TextView text={text} />
        </div>
      ) : (
        <pre className="code wrap-anywhere whitespace-pre-wrap">
          {showDirectionControls(start)}
          {isLong && '…'}
        </pre>
      )}
      {isLong && (
        <Button
          look="quiet"
          aria-expanded={isOpen}
          onClick={() => {
            setOpen(!isOpen);
          }}
        >
          {isOpen ? t`Show less` : t`Show all ${formatCount(text.length, 'character')}`}
        </Button>
      )}
    </div>
  );
}
