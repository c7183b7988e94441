import { useState, type ReactElement, type ReactNode } from 'react';

interface Props {
  title: ReactNode;
  /** Follows the title, and is cut to the width that is left. */
  detail?: ReactNode;
  aside?: ReactNode;
  children: ReactNode;
}

/** One line that opens. What it holds is not rendered until then. */
export function Fold({ title, detail, aside, children }: Props): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <div>
      <button
        type="button"
        aria-expanded={isOpen}
        className="flex w-full items-baseline gap-1.5 rounded text-left leading-5 text-muted hover:text-ink"
        onClick={() => {
          setOpen(!isOpen);
        }}
      >
        <span aria-hidden>{isOpen ? '▾' : '▸'}</span>
        <span className="min-w-0 wrap-anywhere">{title}</span>
        <span className="min-w-0 flex-1 truncate text-[11px]">{detail}</span>
        <span className="shrink-0 text-[11px] tabular-nums">{aside}</span>
      </button>
      {isOpen && <div className="my-1 ml-1 space-y-2 border-l-2 px-2.5">{children}</div>}
    </div>
  );
}
