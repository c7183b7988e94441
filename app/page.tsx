import type { ReactElement } from 'react';
import { Inspector } from '@/components/shell/inspector';
import { EARLY_SOCKET_SCRIPT } from '@/components/state/early-socket';

export default function Page(): ReactElement {
  return (
    <>
      <script dangerouslySetInnerHTML={{ __html: EARLY_SOCKET_SCRIPT }} />
      <Inspector />
    </>
  );
}
