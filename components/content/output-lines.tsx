import type { ReactElement } from 'react';
import { TextView } from '@/components/ui/text-view';

/** Lines that a server wrote. They are not wrapped, so that boxes and carets stay aligned. */
export function OutputLines({ lines }: { lines: string[] }): ReactElement {
  return (
    <div className="flex min-h-0 flex-col [&>pre]:whitespace-pre">
      <TextView text={lines.join('\n')} />
    </div>
  );
}
