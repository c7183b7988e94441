import { useMemo, useState, type ReactElement } from 'react';
import { memoInLanguage } from '@/components/state/memo-in-language';
import { DisclosureButton } from '@/components/ui/disclosure-button';
import { Markdown } from '@/components/ui/markdown';
import { localize, t } from '@/lib/i18n/text';
import { showDirectionControls } from '@/lib/text/invisible';
import { markdownBlocks } from '@/lib/text/markdown-blocks';
import { formatCount } from '@/lib/text/units';

/** Parsing a longer block for each token would drop frames, so it stays plain until it is complete. */
const MAX_GROWING_BLOCK_LENGTH = 1500;
const MAX_OPEN_REASONING_LENGTH = 400;

const Block = memoInLanguage(function Block({
  text,
  isPlain,
}: {
  text: string;
  isPlain: boolean;
}): ReactElement {
  if (!isPlain) return <Markdown text={text.trimEnd()} />;
  return <div className="wrap-anywhere whitespace-pre-wrap">{showDirectionControls(text)}</div>;
});

export function ModelText({ text, isGrowing }: { text: string; isGrowing: boolean }): ReactElement {
  const blocks = useMemo(() => markdownBlocks(text.replace(/^\s*\n/, '')), [text]);
  return (
    <div className="space-y-2">
      {blocks.map((block, index) => (
        <Block
          key={index}
          text={block}
          isPlain={
            isGrowing && index === blocks.length - 1 && block.length > MAX_GROWING_BLOCK_LENGTH
          }
        />
      ))}
    </div>
  );
}

/** Reasoning is open while it streams. Afterwards only a short one stays open. */
export function Reasoning({ text, isGrowing }: { text: string; isGrowing: boolean }): ReactElement {
  const [choice, setChoice] = useState<boolean>();
  const isOpen = choice ?? (isGrowing || text.length <= MAX_OPEN_REASONING_LENGTH);
  return (
    <div className="border-l-2 pl-2.5 text-xs leading-5 text-muted">
      <DisclosureButton isOpen={isOpen} onChange={setChoice}>
        {t`Reasoning`}
        {!isOpen && ` · ${localize(formatCount(text.length, 'character'))}`}
      </DisclosureButton>
      {isOpen && <ModelText text={text} isGrowing={isGrowing} />}
    </div>
  );
}
