import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import { showNotice } from '@/components/state/notices';

interface Props {
  onFile: (file: File) => Promise<void>;
  className?: string;
  children: ReactNode;
}

export function TraceFileInput({ onFile, className, children }: Props): ReactElement {
  return (
    <label
      className={clsx(
        'relative cursor-pointer rounded text-accent hover:underline has-focus-visible:outline-2',
        className,
      )}
    >
      {children}
      <input
        type="file"
        accept=".jsonl"
        className="sr-only"
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) onFile(file).catch(showNotice);
          target.value = '';
        }}
      />
    </label>
  );
}
