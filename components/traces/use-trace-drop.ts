import { useEffect } from 'react';
import { showNotice } from '@/components/state/notices';
import { openTraceFile } from './open-trace-file';

/** Opens a trace that is dropped anywhere on the page, except on a file input. */
export function useTraceDrop(): void {
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent): void => {
      const isOnFileInput =
        event.target instanceof HTMLInputElement && event.target.type === 'file';
      if (isOnFileInput || !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === 'drop')
        for (const file of event.dataTransfer.files) openTraceFile(file).catch(showNotice);
    };
    for (const type of ['dragover', 'drop'] as const)
      addEventListener(type, onDrag, { capture: true, signal: listening.signal });
    return () => {
      listening.abort();
    };
  }, []);
}
