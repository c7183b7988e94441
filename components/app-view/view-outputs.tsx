import type { ReactElement } from 'react';
import { ExternalLink } from '@/components/ui/external-link';
import { Visible } from '@/components/ui/visible';
import { partsOfViewOutput } from '@/lib/chat/result-parts';
import { localize, msg, t } from '@/lib/i18n/text';
import { imagesOf, textOf } from '@/lib/model/writing';
import { excerpt } from '@/lib/text/plain';
import { formatCount } from '@/lib/text/units';
import { isWebAddress } from '@/lib/text/web-address';
import type { ViewOutput } from './view-session';

const SHOWN_LENGTH = 500;

const TITLES: Record<ViewOutput['kind'], string> = {
  message: msg`Says to the model`,
  context: msg`Context for the model`,
  link: msg`Asks you to open`,
};

/** What a view has said to the model or the user, newest first. History has each in full. */
export function ViewOutputs({ outputs }: { outputs: ViewOutput[] }): ReactElement | null {
  if (outputs.length === 0) return null;
  return (
    <ul
      aria-label={t`From the view`}
      tabIndex={0}
      className="max-h-24 shrink-0 overflow-auto border-t px-2.5 py-1 text-xs leading-5"
    >
      {outputs.toReversed().map((output, index) => (
        <li key={index} className="flex gap-2">
          <span className="w-32 shrink-0 text-muted">{localize(TITLES[output.kind])}</span>
          <span className="min-w-0 wrap-anywhere">
            <Output output={output} />
          </span>
        </li>
      ))}
    </ul>
  );
}

function Output({ output }: { output: ViewOutput }): ReactElement {
  if (output.kind === 'link') {
    const { url } = output;
    if (!isWebAddress(url))
      return (
        <Visible>{t`${excerpt(url, SHOWN_LENGTH)} (refused, as it is no http(s) address)`}</Visible>
      );
    // The parsed address shows the real host, even if the view's text imitates another.
    const { origin, pathname, search, hash } = new URL(url);
    return (
      <ExternalLink href={url}>
        {excerpt(origin + pathname + search + hash, SHOWN_LENGTH)}
      </ExternalLink>
    );
  }
  const parts = partsOfViewOutput(output.result);
  const images = imagesOf(parts).length;
  return (
    <Visible>
      {excerpt(textOf(parts), SHOWN_LENGTH)}
      {images > 0 && ` (${localize(formatCount(images, 'image'))})`}
    </Visible>
  );
}
