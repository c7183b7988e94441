import { createContext, use, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Description } from '@/components/ui/description';
import { Visible } from '@/components/ui/visible';
import { t } from '@/lib/i18n/text';
import { stringAt, type Json } from '@/lib/json/value';
import { BlockFrame } from './block-frame';

/** Reads a resource from the current server, and shows it. */
export const OpenResource = createContext<(uri: string) => void>(() => undefined);

export function ResourceLink({ link, uri }: { link: Json; uri: string }): ReactElement {
  const open = use(OpenResource);
  return (
    <BlockFrame
      caption={[
        t`resource link`,
        stringAt(link, 'title') ?? stringAt(link, 'name'),
        stringAt(link, 'mimeType'),
      ]}
    >
      <div className="px-3.5 pt-1 pb-2">
        <Button
          look="link"
          className="code max-w-full"
          onClick={() => {
            open(uri);
          }}
        >
          <span className="truncate">
            <Visible>{uri}</Visible>
          </span>
        </Button>
        <Description text={stringAt(link, 'description') ?? ''} className="text-muted" />
      </div>
    </BlockFrame>
  );
}
